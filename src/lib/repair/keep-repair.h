#pragma once

#include "storage/backup/keep-backup.h"
#include "storage/keep-verdict.h"

G_BEGIN_DECLS

/**
 * KeepRepairChoices:
 * @from: (nullable) (type filename): the backup to use; %NULL for the latest sound one
 * @fill: (nullable) (array zero-terminated=1): the lists to fill from it, or "all"
 * @ours: whether the user has settled every other conflict for the first side
 * @theirs: (nullable) (array zero-terminated=1): the conflicts that take the second side, or "all"
 * @document: 1 or 2 where the file holds two rooms; 0 while that is undecided
 * @encoding: (nullable): that of a file that is not in UTF-8, such as "WINDOWS-1252"
 * @seed: (nullable): for a room that has lost its own
 * @gen: (nullable): likewise
 * @id: (nullable): likewise
 * @again: to start again from the original that an earlier repair in place put aside
 * @terrain_version: (nullable): a number, for a room that has lost its `terrainRv`
 * @layers: (nullable) (array zero-terminated=1): "BYTE:ID" for edits that have lost their layer
 *
 * The answers to the questions of a repair. All zero leaves every question open.
 */
typedef struct
{
  char *from;
  GStrv fill;
  gboolean ours;
  GStrv theirs;
  int document;
  char *encoding;
  char *seed;
  char *gen;
  char *id;
  gboolean again;
  char *terrain_version;
  GStrv layers;

  /*< private >*/
  gpointer padding[8];
} KeepRepairChoices;

/**
 * KeepNoteKind:
 * @KEEP_NOTE_PROBLEM: what is wrong with the file
 * @KEEP_NOTE_KEPT: what the result holds
 * @KEEP_NOTE_MENDED: a syntax error that was put right, or a comment that was taken out
 * @KEEP_NOTE_IGNORED: text that was no part of the room
 * @KEEP_NOTE_LOST: what did not come back
 * @KEEP_NOTE_BACKUP: what a backup gave, or offers
 * @KEEP_NOTE_QUESTION: what is left to decide
 *
 * The sections of a repair's report.
 */
typedef enum
{
  KEEP_NOTE_PROBLEM,
  KEEP_NOTE_KEPT,
  KEEP_NOTE_MENDED,
  KEEP_NOTE_IGNORED,
  KEEP_NOTE_LOST,
  KEEP_NOTE_BACKUP,
  KEEP_NOTE_QUESTION,
} KeepNoteKind;

/**
 * KeepChoice:
 * @KEEP_CHOICE_NONE: nothing
 * @KEEP_CHOICE_FILL: the subject is a list, for the choices' `fill`
 * @KEEP_CHOICE_SIDE: a conflict, for the choices' `theirs`
 * @KEEP_CHOICE_DOCUMENT: which of two rooms in the file to take
 * @KEEP_CHOICE_ENCODING: the subject is a likely encoding
 * @KEEP_CHOICE_MEMBER: "seed", "gen", "id" or "terrainRv"
 * @KEEP_CHOICE_LAYER: the likeliest answer, for the choices' `layers`
 * @KEEP_CHOICE_VALUE: the pointer to a value that is to be set
 * @KEEP_CHOICE_FIX: the code of findings whose fix was not applied; %NULL where none is right
 *
 * What would settle a note, or has settled it.
 */
typedef enum
{
  KEEP_CHOICE_NONE,
  KEEP_CHOICE_FILL,
  KEEP_CHOICE_SIDE,
  KEEP_CHOICE_DOCUMENT,
  KEEP_CHOICE_ENCODING,
  KEEP_CHOICE_MEMBER,
  KEEP_CHOICE_LAYER,
  KEEP_CHOICE_VALUE,
  KEEP_CHOICE_FIX,
} KeepChoice;

/**
 * KeepRepairNote:
 * @kind: its section of the report
 * @message: translated and printable, with secrets masked
 * @text: (nullable): what the file has at that place, likewise
 * @line: 0 for a note without a place
 * @start: the first byte of the place, in the file as UTF-8
 * @end: the byte after it
 * @choice: what would settle it
 * @subject: (nullable): what that choice is about
 *
 * One line of a repair's report. Only the library makes one, so it may grow.
 */
typedef struct
{
  KeepNoteKind kind;
  char *message;
  char *text;
  gsize line;
  gsize start;
  gsize end;
  KeepChoice choice;
  char *subject;
} KeepRepairNote;

/**
 * KeepRepair:
 *
 * What can be made of one file under some choices. Making it writes nothing.
 */
typedef struct _KeepRepair KeepRepair;

KEEP_API GType keep_repair_get_type (void);
KEEP_API GType keep_repair_choices_get_type (void);
KEEP_API GType keep_repair_note_get_type (void);

KEEP_API KeepRepairChoices *keep_repair_choices_new (void);
KEEP_API KeepRepairChoices *keep_repair_choices_dup (const KeepRepairChoices *self);
KEEP_API void keep_repair_choices_free (KeepRepairChoices *self);
KEEP_API void keep_repair_choices_set_backup (KeepRepairChoices *self, const char *path);
KEEP_API void keep_repair_choices_set_encoding (KeepRepairChoices *self, const char *encoding);
KEEP_API void keep_repair_choices_set_seed (KeepRepairChoices *self, const char *seed);
KEEP_API void keep_repair_choices_set_generator (KeepRepairChoices *self, const char *name);
KEEP_API void keep_repair_choices_set_id (KeepRepairChoices *self, const char *id);
KEEP_API void keep_repair_choices_set_terrain_version (KeepRepairChoices *self,
                                                       const char *version);
KEEP_API void keep_repair_choices_set_fill (KeepRepairChoices *self, const char *const *lists);
KEEP_API void keep_repair_choices_set_theirs (KeepRepairChoices *self,
                                              const char *const *conflicts);
KEEP_API void keep_repair_choices_set_layers (KeepRepairChoices *self, const char *const *answers);

KEEP_API KeepRepair *keep_repair_new (const char *path,
                                      KeepProfile *profile,
                                      const KeepRepairChoices *choices,
                                      KeepProgress *progress,
                                      GError **error);
KEEP_API KeepRepair *keep_repair_ref (KeepRepair *self);
KEEP_API void keep_repair_free (KeepRepair *self);
KEEP_API KeepRoom *keep_repair_get_room (KeepRepair *self);
KEEP_API GPtrArray *keep_repair_get_notes (KeepRepair *self);
KEEP_API GPtrArray *keep_repair_get_backups (KeepRepair *self);
KEEP_API const KeepBackup *keep_repair_get_backup (KeepRepair *self);
KEEP_API KeepVerdict keep_repair_get_verdict (KeepRepair *self);
KEEP_API gboolean keep_repair_is_needed (KeepRepair *self);
KEEP_API gboolean keep_repair_is_settled (KeepRepair *self);
KEEP_API gboolean keep_repair_save (
    KeepRepair *self, const char *output, char **original, KeepProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRepair, keep_repair_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRepairChoices, keep_repair_choices_free)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "repair/keep-repair-internal.h"
#endif
