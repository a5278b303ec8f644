#pragma once

#include "edit/keep-selection.h"
#include "journal/keep-journal.h"
#include "session/keep-draft.h"
#include "session/keep-session-state.h"

G_BEGIN_DECLS

/* What is known of another program that writes the file. A server that holds the room is none,
 * because it hears of our changes and so undoes none of them. */
typedef enum
{
  KEEP_OTHER_WRITER_NONE,
  KEEP_OTHER_WRITER_SEEN,     /* a save is refused, since that program may save over it */
  KEEP_OTHER_WRITER_ACCEPTED, /* the user knows, and saves all the same */
} KeepOtherWriter;

/* Why a session refuses to save. */
typedef enum
{
  KEEP_SESSION_ERROR_CONFLICTS,
  KEEP_SESSION_ERROR_OTHER_WRITER,
} KeepSessionError;

/* How things were before the room took another program's changes. */
typedef struct
{
  KeepSnapshot *before;
  gboolean was_live;
  gboolean was_modified;
  gboolean had_other_writer;
  const KeepSelection *selection; /* the session's, in the room as it is now */
} KeepSessionUpdate;

#define KEEP_SESSION_ERROR (keep_session_error_quark ())
GQuark keep_session_error_quark (void);

#define KEEP_TYPE_SESSION (keep_session_get_type ())
G_DECLARE_FINAL_TYPE (KeepSession, keep_session, KEEP, SESSION, GObject)

KeepSession *keep_session_new (KeepRoom *room, KeepStore *store, KeepDraft *draft);
void keep_session_set_selection (KeepSession *self, const KeepSelection *selection);
void keep_session_mark_unsaved (KeepSession *self);
void keep_session_discard_draft (KeepSession *self);

KeepSessionState keep_session_get_state (KeepSession *self);
KeepRoom *keep_session_get_room (KeepSession *self);
const char *keep_session_get_path (KeepSession *self);
gboolean keep_session_is_modified (KeepSession *self);
gboolean keep_session_is_live (KeepSession *self);
KeepProgress *keep_session_get_progress (KeepSession *self);
const GError *keep_session_get_read_error (KeepSession *self);
KeepOtherWriter keep_session_get_other_writer (KeepSession *self);
KeepRoom *keep_session_get_rival (KeepSession *self);
KeepSnapshot *keep_session_get_overwritten (KeepSession *self);
KeepJournal *keep_session_dup_journal (KeepSession *self);

void keep_session_save (KeepSession *self);
void keep_session_save_as (KeepSession *self, KeepStore *store, KeepSaveMode mode);
void keep_session_accept_other_writer (KeepSession *self);
void keep_session_settle_conflicts (KeepSession *self);
void keep_session_forget_overwritten (KeepSession *self);

G_END_DECLS
