/* A walk over every record of a room, with its children and residents. */

#include "config.h"

#include "edit/keep-selection.h"
#include "model/keep-part.h"

#define RECORDS_PER_REPORT 1024

typedef struct
{
  KeepSelectedFunc func;
  gpointer data;
  GError **error;
  const KeepRecord *record;
  gboolean goes_on;
} Walk;

static void
visit (const KeepPart *part, gpointer data)
{
  Walk *self = data;

  self->goes_on = self->goes_on && self->func (self->record, part, self->data, self->error);
}

/* @func may edit the room, and still meets the records as they were. */
gboolean
keep_snapshot_foreach_part (KeepSnapshot *self,
                            KeepSelectedFunc func,
                            gpointer data,
                            KeepProgress *progress,
                            GError **error)
{
  g_autoptr (KeepSnapshot) held = keep_snapshot_ref (self);
  KeepProfile *profile = keep_snapshot_get_profile (held);
  Walk walk = { func, data, error, .goes_on = TRUE };

  for (KeepKind kind = 0; walk.goes_on && kind < keep_profile_count_kinds (profile); kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (held, kind, error);

      if (records == NULL)
        return FALSE;
      for (guint i = 0; walk.goes_on && i < records->len; i++)
        {
          if (i % RECORDS_PER_REPORT == 0 &&
              !keep_progress_report (progress, (double) i / records->len, error))
            return FALSE;
          walk.record = records->pdata[i];
          keep_record_foreach_part (walk.record, profile, visit, &walk);
        }
    }
  return walk.goes_on;
}
