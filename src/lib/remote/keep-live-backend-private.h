/* The backend of a room that a running server holds. It reads a snapshot from the server as its
 * parts are needed, and is told when the room has changed. A save sends the room's own changes, for
 * the server to make in the room as it is then. */

#pragma once

#include <glib-object.h>

GType keep_live_backend_get_type (void);
