#pragma once

#include "edit/keep-transaction.h"

G_BEGIN_DECLS

typedef enum
{
  KEEP_SEVERITY_ERROR,
  KEEP_SEVERITY_WARNING,
  KEEP_SEVERITY_NOTE,
} KeepSeverity;

#define KEEP_N_SEVERITIES (KEEP_SEVERITY_NOTE + 1)

typedef struct _KeepRule KeepRule;

/**
 * KeepFinding:
 * @code: its rule's stable name, such as "unknown-owner"
 * @pointer: the faulty member, within the room
 * @line: its line in the file; 0 once the room differs from the file that was read
 * @message: a translated, printable sentence. Like @pointer, it holds no secret.
 * @count: how many like faults it stands for
 * @handle: the record that it is in, or 0
 * @field: the faulty member within that record, or within the header
 * @cells: where it is in the world; none if it has no place
 * @fix_label: (nullable): what its fix does; %NULL where no fix is right
 */
typedef struct
{
  const char *code;
  KeepSeverity severity;
  char *pointer;
  gsize line;
  char *message;
  guint64 count;
  KeepHandle handle;
  char *field;
  KeepRect cells;
  const char *fix_label;

  /*< private >*/
  const KeepRule *rule;
  const char *place; /* in the file's text */
  char *fix_value;
} KeepFinding;

/**
 * KeepFindingGroup:
 * @findings: (element-type KeepFinding): one, or many that are alike
 * @count: the faults that they stand for
 * @message: the first one's, and how many more there are
 */
typedef struct
{
  GPtrArray *findings;
  guint64 count;
  char *message;
} KeepFindingGroup;

/**
 * KeepVersionRow:
 * @title: what has a version, such as "Format" or "Players"
 * @found: what the room has
 * @supported: what Tilekeep, the profile or the registry has
 *
 * The texts are translated and printable.
 */
typedef struct
{
  char *title;
  char *found;
  char *supported;
  gboolean is_sound;
} KeepVersionRow;

/**
 * KeepReport:
 *
 * All that a check found in a room at one moment.
 */
typedef struct _KeepReport KeepReport;

KEEP_API KeepReport *
keep_check (KeepSnapshot *snapshot, const char *path, KeepProgress *progress, GError **error);
KEEP_API KeepReport *
keep_check_file (const char *path, KeepProfile *profile, KeepProgress *progress, GError **error);
KEEP_API KeepSnapshot *keep_report_get_snapshot (KeepReport *self);
KEEP_API gboolean keep_report_is_of_other_file (KeepReport *self);
KEEP_API void keep_report_claim_id (KeepReport *self, const char *path, GHashTable *claims);
KEEP_API KeepReport *keep_report_ref (KeepReport *self);
KEEP_API void keep_report_unref (KeepReport *self);
KEEP_API GPtrArray *keep_report_get_findings (KeepReport *self);
KEEP_API GArray *keep_report_fold (KeepReport *self, gboolean list_each);
KEEP_API guint64 keep_report_count (KeepReport *self, KeepSeverity severity);
KEEP_API guint keep_report_count_fixable (KeepReport *self, const char *code);
KEEP_API const KeepFinding *keep_report_find_fixable (KeepReport *self, const char *code);
KEEP_API GArray *keep_report_get_versions (KeepReport *self);
KEEP_API gboolean keep_report_needs_migration (KeepReport *self);
KEEP_API gboolean keep_report_is_current (KeepReport *self, KeepSnapshot *snapshot);
KEEP_API gboolean keep_transaction_fix (KeepTransaction *self,
                                        KeepReport *report,
                                        const KeepFinding *finding,
                                        gboolean all_of_its_kind,
                                        KeepProgress *progress,
                                        GError **error);

KEEP_API gboolean keep_code_has_fix (const char *code);
KEEP_API const char *keep_severity_get_name (KeepSeverity severity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepReport, keep_report_unref)

G_END_DECLS
