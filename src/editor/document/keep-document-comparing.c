/* A document's comparison with another room, from its start to its end. */

#include "config.h"

#include "document/keep-document-private.h"

/* NULL while nothing is compared. The document announces each change to it with "compared". */
KeepComparison *
keep_document_get_comparison (KeepDocument *self)
{
  return self->comparison;
}

gboolean
keep_document_has_conflicts (KeepDocument *self)
{
  return self->comparison != NULL && keep_comparison_is_of_conflicts (self->comparison);
}

static void
on_compared (KeepDocument *self)
{
  g_signal_emit_by_name (self, "compared");
}

static void
on_comparison_ready (KeepDocument *self)
{
  keep_document_set_activity (self, NULL, NULL);
}

static void
on_comparison_ended (KeepDocument *self, const char *reason)
{
  keep_document_stop_comparing (self);
  keep_document_say (self, reason);
}

/* Conflicts that are still open stay as the document has them. */
void
keep_document_stop_comparing (KeepDocument *self)
{
  if (self->comparison == NULL)
    return;
  if (keep_comparison_is_of_conflicts (self->comparison))
    keep_session_settle_conflicts (self->session);
  if (keep_comparison_get_diff (self->comparison) == NULL)
    keep_document_set_activity (self, NULL, NULL);
  g_signal_handlers_disconnect_by_data (self->comparison, self);
  g_clear_object (&self->comparison);
  g_object_notify (G_OBJECT (self), "comparison");
  on_compared (self);
}

void
keep_document_compare (KeepDocument *self,
                       KeepRoom *other,
                       const char *name,
                       gboolean is_of_conflicts)
{
  if (keep_document_has_conflicts (self))
    {
      keep_document_say (self, _ ("Settle the conflicts first"));
      return;
    }
  keep_document_stop_comparing (self);
  self->comparison = keep_comparison_new (self->room, other, name, is_of_conflicts);
  g_signal_connect_swapped (self->comparison, "ready", G_CALLBACK (on_comparison_ready), self);
  g_signal_connect_swapped (self->comparison, "changed", G_CALLBACK (on_compared), self);
  g_signal_connect_swapped (self->comparison, "ended", G_CALLBACK (on_comparison_ended), self);
  keep_document_set_activity (self, _ ("Comparing…"), keep_comparison_start (self->comparison));
  g_object_notify (G_OBJECT (self), "comparison");
  on_compared (self);
}
