#pragma once

#include "base/keep-file-private.h"
#include "host/keep-room-access-private.h"
#include "host/keep-task-private.h"
#include "host/keep-undo-log-private.h"
#include "model/keep-room-private.h"
#include "model/keep-snapshot-private.h"
#include "storage/keep-save-private.h"
#include "storage/keep-store-private.h"
#include "json/keep-json-private.h"
#include "json/keep-outline-private.h"

#define KEEP_WINDOW_CHUNKS 3
/* In place of a kind of record. */
#define KEEP_IN_HEADER (-1)

typedef struct _KeepRoomLock KeepRoomLock;

typedef enum
{
  KEEP_FILTER_TERRAIN,
  KEEP_FILTER_PLACED,
  KEEP_FILTER_EVERYTHING,
} KeepSaveFilter;

/* What both the game's thread and the workers know, so that a put can answer at once. Nobody
 * holds its lock while waiting. */
typedef struct
{
  GMutex lock;
  KeepSaveFilter filter;
  gboolean is_persistent;
  gboolean is_modified;
  int has_secret_fields; /* atomic: whether the room may store a field that is otherwise refused */
  KeepProfile *profile;  /* the room's own, which knows its kinds; NULL until it has arrived */
  guint64 spent_serials; /* before the last load; the game's handles count on from there */
  guint64 last_serial;
  guint64 stored_serial; /* records up to this one came from the file */
  GHashTable *foreign;   /* the later handles that no filter applies to */
  GPtrArray *ids;        /* a table for each kind */
  GHashTable *chunks;    /* those in a window, dirty or saving */
  KeepUndoLog *undo;     /* the workers' */
} KeepRoomIndex;

/* An area's resident, under the handle that a window gave it. */
typedef struct
{
  KeepHandle handle;
  KeepHandle area;
  char *text; /* as the area has it. Equal ones are interchangeable */
} KeepResident;

typedef struct
{
  KeepRect cells;
  GHashTable *held; /* the handles that the game has through it */
} KeepRoomWindow;

/* The game thread's part of saving. */
typedef struct
{
  gint64 first_change; /* all times are KEEP_NEVER where there is none */
  gint64 deadline;
  gint64 retry;
  gint64 began;
  gint64 duration; /* of the last save */
  guint n_failures;
  char *failure; /* why the last save failed, if it did */

  GArray *waiters; /* for the next save */
  GArray *riders;  /* on the one under way; NULL without one */
  gint64 question; /* the id of the request that the game has yet to answer */
  gint64 question_due;
} KeepAutosave;

/* A room on its way in, or why it did not make it. */
typedef struct
{
  char *path;
  char *id;
  KeepStore *store;
  KeepRoom *room;
  KeepRoomLock *lock;
  GPtrArray *ids;
  gboolean has_secret_fields;
  char *masked; /* for a new room, the pointers to what was masked, as JSON; may be NULL */
  GPtrArray *log;
  gboolean has_file;
  gboolean is_foreign; /* another game's generator made it */
  GError *error;
  gboolean is_at_fault; /* the file, that is, and not the disk or the profile */
} KeepLoadResult;

struct _KeepHostedRoom
{
  GObject parent_instance;

  /* Each call touches these, so they lie together. */
  KeepHost *host;
  gint64 last_call;      /* the game thread's */
  int n_edits_under_way; /* atomic */

  char *id;
  KeepRoomIndex index;
  int stays_open; /* atomic: its database keeps its descriptor */

  GMutex tasks_lock;
  GQueue tasks;
  gboolean is_worked_on;

  /* The game thread's. */
  char *file; /* its name in the folder; NULL until it has arrived */
  KeepAutosave autosave;
  GArray *load_waiters;
  gboolean is_loading;
  guint n_deliveries; /* changes from outside that have yet to ask for their save */
  GHashTable *marks;  /* the components that their codecs have yet to encode */
  GHashTable *players;

  /* The workers'. */
  KeepRoom *room;
  GError *failure; /* why there is no room any more */
  KeepStore *store;
  KeepSave *save;
  KeepRoomLock *lock;
  char *rescue_path; /* a copy outside the folder, while it cannot be saved */
  gboolean has_file;
  gboolean is_persistent;
  gboolean is_file_persistent;
  gboolean has_news; /* the game's thread knows that it is dirty */
  gboolean has_told_base;
  GHashTable *transients; /* entities that are not saved, by handle */
  GHashTable *unborn;     /* handles that a game in C was given for puts that were then refused */
  GHashTable *residents;
  GHashTable *windows;   /* by name */
  GHashTable *followers; /* by peer */
  KeepUndoLog undo;
  gboolean is_in_batch;
  GQueue outcomes; /* what the batch has posted so far */
};

/* keep-hosted-room.c */
KeepHostedRoom *keep_hosted_room_new (KeepHost *host, const char *id);
KeepHandle keep_hosted_room_make_handle (KeepHostedRoom *self, KeepKind kind);
GHashTable *keep_handle_set_new (void);
void keep_handle_set_add (GHashTable *self, KeepHandle handle);
KeepJson keep_snapshot_find_setting (KeepSnapshot *snapshot, const char *pointer);
void keep_hosted_room_read_persistence (KeepHostedRoom *self);
gboolean keep_hosted_room_is_written (KeepHostedRoom *self);
void keep_hosted_room_flush_observers (KeepHostedRoom *self);
void keep_hosted_room_refresh (KeepHostedRoom *self);
void keep_hosted_room_note (KeepHostedRoom *self, KeepChangeSet *changes, gboolean is_foreign);
void keep_hosted_room_tell (KeepHostedRoom *self, const char *name, char *json);
void keep_hosted_room_say (KeepHostedRoom *self, char *line);
void keep_hosted_room_forget (KeepHostedRoom *self, const char *reason);

/* keep-room-index.c */
GHashTable *keep_id_table_new (KeepProfile *profile, GPtrArray *records);
void keep_room_index_init (KeepRoomIndex *self, KeepUndoLog *undo);
void keep_room_index_clear (KeepRoomIndex *self);
void keep_room_index_start (KeepRoomIndex *self, KeepLoadResult *loaded);
KeepProfile *keep_room_index_dup_profile (KeepRoomIndex *self);
gboolean keep_require_save_filter (KeepJson persist, GError **error);
void keep_room_index_set_filter (KeepRoomIndex *self, KeepJson persist);
gint64 keep_room_index_export (const KeepRoomIndex *self, KeepHandle handle);
KeepHandle keep_room_index_import (const KeepRoomIndex *self, KeepHandle handle);
void keep_room_index_reserve (KeepRoomIndex *self, KeepRoom *room, guint64 count);
void keep_room_index_set_foreign (KeepRoomIndex *self, KeepHandle handle, gboolean is_foreign);
KeepHandle keep_room_index_find (KeepRoomIndex *self, KeepKind kind, KeepJson id);
KeepHandle keep_room_index_find_namesake (KeepRoomIndex *self, const KeepRecord *record);
gboolean keep_room_index_check_same_id (KeepRoomIndex *self,
                                        const KeepRecord *before,
                                        const KeepRecord *after,
                                        GError **error);
gboolean keep_room_index_check_id (KeepRoomIndex *self,
                                   const KeepRecord *before,
                                   const KeepRecord *after,
                                   GError **error);
gboolean keep_room_index_admit (KeepRoomIndex *self,
                                KeepProfile *profile,
                                KeepPut *put,
                                const KeepNode *record,
                                gboolean is_placed_thing,
                                GError **error);
void keep_room_index_end_claim (KeepRoomIndex *self, const KeepRecord *record, KeepHandle unborn);
void
keep_room_index_replace (KeepRoomIndex *self, const KeepRecord *before, const KeepRecord *after);
void keep_room_index_note (KeepRoomIndex *self,
                           const KeepChangeSet *changes,
                           gboolean is_foreign,
                           GHashTable *transients);

/* keep-chunk-states.c */
GHashTable *keep_chunk_states_new (void);
gboolean keep_require_chunk (KeepChunkKey key, GError **error);
void keep_room_index_set_chunk_flags (KeepRoomIndex *self,
                                      KeepChunkKey key,
                                      KeepChunkFlags mask,
                                      KeepChunkFlags flags);
void keep_room_index_dirty_changes (KeepRoomIndex *self, const KeepChangeSet *changes);
GArray *keep_room_index_turn_chunks (KeepRoomIndex *self, KeepChunkFlags to);
gboolean keep_hosted_room_survey_chunk (KeepHostedRoom *self,
                                        KeepChunkKey key,
                                        KeepChunkFlags *flags,
                                        GError **error);
gboolean
keep_append_chunk_flags (GString *out, KeepHostedRoom *room, KeepChunkKey key, GError **error);

/* keep-record-validation.c */
/* A value on its way into the header or a chunk. */
typedef struct
{
  char *pointer;
  char *value;  /* NULL to remove the old one */
  char *nest;   /* the value, within an object for each step of the pointer */
  char *masked; /* the pointers to what was masked, as JSON; may be NULL */
} KeepAdmittedValue;

gboolean keep_profile_is_runtime (KeepProfile *profile, const char *name);
KeepRecord *keep_admit_record (KeepProfile *profile,
                               const KeepPut *put,
                               KeepOutline *outline,
                               gboolean *is_placed_thing,
                               char **masked,
                               GError **error);
KeepAdmittedValue *keep_admit_value (
    KeepProfile *profile, int kind, const char *pointer, const char *value, GError **error);
void keep_admitted_value_free (KeepAdmittedValue *self);
gboolean keep_admitted_value_check (
    const KeepAdmittedValue *self, KeepProfile *profile, int kind, KeepJson stored, GError **error);
void keep_admitted_value_answer (const KeepAdmittedValue *self, KeepTask *task);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepAdmittedValue, keep_admitted_value_free)

/* keep-masking.c */
gboolean keep_json_has_secret_field (KeepJson json, KeepOutline *outline);
gboolean keep_require_no_secret_fields (
    KeepProfile *profile, int kind, const KeepNode *root, KeepJson stored, GError **error);
char *keep_outline_dup_masked (KeepOutline *outline, KeepProfile *profile, int kind, char **where);

/* keep-descriptors.c */
KeepRoomLock *keep_room_lock_new (const char *path, GError **error);
void keep_room_lock_free (KeepRoomLock *self);
void keep_hosted_room_spare_descriptor (KeepHostedRoom *self);

/* keep-load-result.c */
void keep_load_result_free (KeepLoadResult *self);
gboolean keep_require_map (KeepSnapshot *snapshot, GPtrArray *log, GError **error);
void keep_set_claimed_twice (GError **error, const char *id, const char *first, const char *second);
KeepLoadResult *keep_load_result_new (KeepHost *host, const char *path, gboolean is_locked);
char *keep_load_result_set_aside (KeepLoadResult *self, GError **error);
KeepLoadResult *
keep_load_result_new_created (KeepHost *host, const char *id, KeepJson members, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepLoadResult, keep_load_result_free)

/* keep-hosted-file.c */
void keep_hosted_room_receive (KeepHostedRoom *self, KeepLoadResult *loaded);
gboolean keep_hosted_room_lock (KeepHostedRoom *self, GError **error);
gboolean keep_hosted_room_claim_file (KeepHostedRoom *self, GError **error);
KeepLoadResult *keep_hosted_room_read_again (KeepHostedRoom *self, GError **error);

/* keep-rescue.c */
gboolean keep_hosted_room_shelve_unsaved (KeepHostedRoom *self, GError **error);
void keep_hosted_room_rescue (KeepHostedRoom *self);
void keep_hosted_room_rescue_if_homeless (KeepHostedRoom *self);
void keep_hosted_room_drop_rescue (KeepHostedRoom *self);

/* keep-announcement.c */
void keep_append_record (GString *out, KeepHostedRoom *room, KeepHandle handle, KeepJson json);
void keep_append_header (GString *out, KeepSnapshot *snapshot);
gboolean keep_hosted_room_announce (KeepHostedRoom *self, gboolean is_asked_for, GError **error);
char *keep_hosted_room_describe_changes (KeepHostedRoom *self, const KeepChangeSet *changes);

/* keep-autosave.c */
void keep_autosave_init (KeepAutosave *self);
void keep_autosave_clear (KeepAutosave *self);
void keep_autosave_note_change (KeepHostedRoom *room, gboolean is_setting);
void keep_autosave_schedule (KeepHostedRoom *room);
gint64 keep_autosave_get_due (KeepHostedRoom *room);
gboolean keep_autosave_scan (KeepHostedRoom *room);
void keep_autosave_proceed (KeepHostedRoom *room, gboolean is_vetoed);
void keep_autosave_begin (KeepHostedRoom *room);

/* keep-codecs.c */
void
keep_hosted_room_mark_for_codec (KeepHostedRoom *self, KeepChunkKey key, const char *component);
void keep_hosted_room_encode (KeepHostedRoom *self);
void keep_hosted_room_decode (KeepHostedRoom *self, const KeepRecord *record);

/* keep-hosted-header.c */
gboolean keep_transaction_set_deep (KeepTransaction *self,
                                    const char *pointer,
                                    const char *json,
                                    GError **error);

/* keep-hosted-terrain.c */
gboolean keep_append_edits (
    GString *out, KeepSnapshot *snapshot, KeepLayer layer, KeepRect cells, GError **error);

/* keep-hosted-chunks.c */
void keep_hosted_room_send_component (KeepHostedRoom *self,
                                      KeepChunkKey key,
                                      const char *component,
                                      const char *json,
                                      KeepTaskRole role,
                                      KeepReply reply);
gboolean keep_hosted_room_find_chunk (KeepHostedRoom *self,
                                      KeepChunkKey key,
                                      KeepRecord **record,
                                      GError **error);
gboolean keep_hosted_room_visit (KeepHostedRoom *self,
                                 KeepTransaction *transaction,
                                 KeepChunkKey key,
                                 GError **error);
gboolean keep_hosted_room_append_chunk (KeepHostedRoom *self,
                                        GString *out,
                                        KeepChunkKey key,
                                        GError **error);

/* keep-hosted-positions.c */
char *keep_hosted_room_dup_placed (KeepHostedRoom *self,
                                   KeepKind kind,
                                   KeepJson given,
                                   KeepJson stored,
                                   const double shift[2],
                                   GError **error);

/* keep-hosted-records.c */
gboolean keep_hosted_room_drop_transient (KeepHostedRoom *self, KeepHandle handle);

/* keep-hosted-players.c */
void keep_append_map (GString *out, KeepHostedRoom *room);
GHashTable *keep_hosted_room_dup_nodes (KeepHostedRoom *self, KeepJson list);
gboolean keep_resource_applies (KeepHostedRoom *room, KeepJson resource, GHashTable *nodes);

/* keep-hosted-window.c */
GHashTable *keep_windows_new (void);
gboolean keep_task_find_window (KeepTask *self, KeepRoomWindow **window, GError **error);

/* keep-hosted-residents.c */
GHashTable *keep_residents_new (void);
KeepResident *
keep_hosted_room_enrol (KeepHostedRoom *self, KeepHandle handle, KeepHandle area, KeepJson json);
void keep_hosted_room_release_resident (KeepHostedRoom *self, KeepHandle handle);
gboolean keep_hosted_room_put_resident (KeepHostedRoom *self,
                                        KeepTransaction *transaction,
                                        KeepHandle handle,
                                        const KeepRecord *record,
                                        const double corner[2],
                                        GError **error);
gboolean keep_hosted_room_add_resident (KeepHostedRoom *self,
                                        KeepTransaction *transaction,
                                        const char *area_id,
                                        const KeepRecord *record,
                                        const double corner[2],
                                        GError **error);
GHashTable *keep_hosted_room_index_residents (KeepHostedRoom *self, KeepHandle area);
