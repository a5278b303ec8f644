#pragma once

#include "model/keep-room.h"

void keep_note_version (const char *path, KeepSnapshot *saved, gboolean is_migration);
void keep_recall_version (const char *path, KeepRoom *loaded);
