#pragma once

#include "storage/sqlite/keep-connection-private.h"

GBytes *keep_undo_text_transfer (GBytes *bytes);
GBytes *keep_realign_pages (GBytes *image);
GBytes *keep_connection_read_transferred (KeepConnection *self);
