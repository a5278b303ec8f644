#pragma once

#include "edit/keep-transaction.h"

G_BEGIN_DECLS

/**
 * KeepSeverity:
 * @KEEP_SEVERITY_ERROR: the game is likely to fail on it, or something is lost
 * @KEEP_SEVERITY_WARNING: it is likely to be a mistake
 * @KEEP_SEVERITY_NOTE: it is only worth knowing
 *
 * How grave a finding is.
 */
typedef enum
{
  KEEP_SEVERITY_ERROR,
  KEEP_SEVERITY_WARNING,
  KEEP_SEVERITY_NOTE,
} KeepSeverity;

/**
 * KeepReport:
 *
 * All that a check found in a room at one moment.
 */
typedef struct _KeepReport KeepReport;

/**
 * KeepFinding:
 * @code: its rule's stable name, such as "unknown-owner"
 * @severity: how grave it is
 * @pointer: the faulty member, within the room
 * @line: its line in the file; 0 once the room differs from the file that was read
 * @message: a translated, printable sentence. Like @pointer, it holds no secret.
 * @count: how many like faults it stands for
 * @handle: the record that it is in, or 0
 * @field: the faulty member within that record, or within the header
 * @cells: where it is in the world; none if it has no place
 * @fix_label: (nullable): what its fix does; %NULL where no fix is right
 *
 * One fault of a room. It belongs to its report. Only the library makes one, so it may grow.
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
  KeepReport *report;
  const struct _KeepRule *rule;
  const char *place; /* in the file's text */
  char *fix_value;
} KeepFinding;

KEEP_API GType keep_report_get_type (void);
KEEP_API GType keep_finding_get_type (void);

KEEP_API KeepReport *
keep_check (KeepSnapshot *snapshot, const char *path, KeepProgress *progress, GError **error);
KEEP_API KeepReport *
keep_check_file (const char *path, KeepProfile *profile, KeepProgress *progress, GError **error);
KEEP_API KeepSnapshot *keep_report_get_snapshot (KeepReport *self);
KEEP_API KeepReport *keep_report_ref (KeepReport *self);
KEEP_API void keep_report_unref (KeepReport *self);
KEEP_API GPtrArray *keep_report_get_findings (KeepReport *self);
KEEP_API guint64 keep_report_count (KeepReport *self, KeepSeverity severity);
KEEP_API const KeepFinding *keep_report_find_fixable (KeepReport *self, const char *code);
KEEP_API gboolean keep_report_is_current (KeepReport *self, KeepSnapshot *snapshot);
KEEP_API gboolean keep_transaction_fix (KeepTransaction *self,
                                        KeepReport *report,
                                        const KeepFinding *finding,
                                        gboolean all_of_its_kind,
                                        KeepProgress *progress,
                                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepReport, keep_report_unref)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "check/keep-report-internal.h"
#endif
