#pragma once

#include "document/keep-document.h"

void keep_base_dialog_show (GtkWidget *parent,
                            KeepDocument *document,
                            KeepRect cells,
                            const char *pointer,
                            const char *proposal);
