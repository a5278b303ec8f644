#pragma once

#include "keep-document.h"

void keep_json_dialog_show (GtkWidget *parent,
                            KeepDocument *document,
                            KeepHandle handle,
                            const char *pointer);
