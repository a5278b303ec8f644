#pragma once

#include "document/keep-document.h"

void keep_roll_back (GtkWidget *owner, KeepDocument *document, const KeepRollbackChoice *choice);
