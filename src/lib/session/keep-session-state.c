#include "config.h"

#include "session/keep-session-state.h"

G_DEFINE_ENUM_TYPE (KeepSessionState,
                    keep_session_state,
                    G_DEFINE_ENUM_VALUE (KEEP_SESSION_IDLE, "idle"),
                    G_DEFINE_ENUM_VALUE (KEEP_SESSION_WAITING, "waiting"),
                    G_DEFINE_ENUM_VALUE (KEEP_SESSION_READING, "reading"),
                    G_DEFINE_ENUM_VALUE (KEEP_SESSION_UPDATING, "updating"),
                    G_DEFINE_ENUM_VALUE (KEEP_SESSION_CONFLICTED, "conflicted"),
                    G_DEFINE_ENUM_VALUE (KEEP_SESSION_UNREADABLE, "unreadable"),
                    G_DEFINE_ENUM_VALUE (KEEP_SESSION_SAVING, "saving"))
