#pragma once

#include "storage/backup/keep-backup.h"

gboolean keep_names_copy_of (const char *candidate, const char *room_name);
