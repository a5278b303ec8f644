/* Brings back a backup, or a part of it, as one undo step. */

#pragma once

#include "document/keep-document.h"

void keep_restore_room (KeepDocument *document, const KeepBackup *backup);
void keep_restore_selection (KeepDocument *document, const KeepBackup *backup);
void keep_restore_player (KeepDocument *document, const KeepBackup *backup, const char *name);
