#pragma once

#include "document/keep-document.h"

void keep_json_dialog_show (GtkWidget *parent,
                            KeepDocument *document,
                            KeepHandle handle,
                            const char *pointer);
