#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

typedef enum
{
  KEEP_SESSION_IDLE,       /* the room has all that is known to be stored */
  KEEP_SESSION_WAITING,    /* what is stored has changed, and will be read in a moment */
  KEEP_SESSION_READING,    /* a worker reads what is stored, and merges it with the unsaved work */
  KEEP_SESSION_UPDATING,   /* the room is being given that merge; only signal handlers see this */
  KEEP_SESSION_CONFLICTED, /* the merge clashed; nothing is read or saved until that is settled */
  KEEP_SESSION_UNREADABLE, /* what is stored does not load, or cannot be merged */
  KEEP_SESSION_SAVING,
} KeepSessionState;

#define KEEP_TYPE_SESSION_STATE (keep_session_state_get_type ())
GType keep_session_state_get_type (void);

G_END_DECLS
