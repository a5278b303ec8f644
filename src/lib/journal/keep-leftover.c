#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/keep-wording.h"
#include "journal/keep-entry-text.h"
#include "journal/keep-journal-time.h"
#include "journal/keep-leftover-private.h"

/* How far back in the list tiles look for neighbours to join. */
#define MOST_JOINED_DISTANCE 32

static void
clear_leftover (gpointer leftover)
{
  g_free (((KeepLeftover *) leftover)->subject);
}

GArray *
keep_leftover_list_new (void)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (KeepLeftover));

  g_array_set_clear_func (self, clear_leftover);
  return self;
}

static gboolean
join (KeepLeftover *self, const KeepLeftover *other)
{
  KeepRect both;

  if (self->subject != NULL || self->reason != other->reason || self->by != other->by ||
      self->layer != other->layer || keep_rect_overlaps (self->cells, other->cells))
    return FALSE;
  both = keep_rect_union (self->cells, other->cells);
  if (both.width * both.height !=
      self->cells.width * self->cells.height + other->cells.width * other->cells.height)
    return FALSE;
  self->cells = both;
  self->at = MAX (self->at, other->at);
  return TRUE;
}

/* Takes the subject. Tiles that are left alike, and make a rectangle, become one. */
void
keep_leftover_list_add (GArray *self, KeepLeftover leftover)
{
  for (guint i = 1; leftover.subject == NULL && i <= MIN (self->len, MOST_JOINED_DISTANCE); i++)
    if (join (&g_array_index (self, KeepLeftover, self->len - i), &leftover))
      return;
  g_array_append_val (self, leftover);
}

char *
keep_leftover_describe (const KeepLeftover *self)
{
  g_autofree char *subject = self->subject != NULL
                                 ? g_strdup (self->subject)
                                 : keep_dup_cells_title (self->layer, self->cells);
  g_autofree char *by = self->by != NULL ? keep_author_dup_shown (self->by) : NULL;
  g_autofree char *time = self->by != NULL ? keep_journal_time_format (self->at) : NULL;

  switch (self->reason)
    {
    case KEEP_LEFT_CHANGED_LATER:
      return g_strdup_printf (_ ("%s: left, since “%s” changed that later, at %s"), subject, by,
                              time);
    case KEEP_LEFT_BEFORE_GAP:
      return g_strdup_printf (_ ("%s: left, since that lies before a gap in the journal"), subject);
    case KEEP_LEFT_BEFORE_MIGRATION:
      return g_strdup_printf (_ ("%s: left, since the room was migrated later"), subject);
    case KEEP_LEFT_UNTRACED:
      return g_strdup_printf (_ ("%s: left, since the journal lacks some of its later changes"),
                              subject);
    case KEEP_LEFT_IN_USE:
      return g_strdup_printf (_ ("%s: left, since it is in use now"), subject);
    case KEEP_LEFT_ID_TAKEN:
      return g_strdup_printf (_ ("%s: not returned, since another record has its id now"), subject);
    default:
      return g_steal_pointer (&subject);
    }
}
