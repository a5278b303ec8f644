/* The list of fix-ups: replacements that make a damaged text into JSON, in the order of the text.
 */

#include "config.h"

#include "repair/keep-stretch-private.h"

static void
clear_mend (gpointer data)
{
  g_free (((KeepMend *) data)->replacement);
}

GArray *
keep_mends_new (void)
{
  GArray *mends = g_array_new (FALSE, FALSE, sizeof (KeepMend));

  g_array_set_clear_func (mends, clear_mend);
  return mends;
}

/* One that is found late, such as a trailing comma before a comment, still takes its place in the
 * order. */
void
keep_stretch_mend (
    KeepStretch *self, KeepJson span, KeepMendType type, const char *cause, const char *replacement)
{
  guint index = self->mends != NULL ? self->mends->len : 0;

  if (self->mends == NULL)
    return;
  while (index > 0 &&
         keep_json_end (g_array_index (self->mends, KeepMend, index - 1).span) > span.text)
    index--;
  g_array_insert_vals (self->mends, index, &(KeepMend){ span, type, cause, g_strdup (replacement) },
                       1);
}

/* Text that is read again gets its mends again, and no two may overlap. */
void
keep_mends_forget_after (GArray *mends, const char *at)
{
  while (mends->len > 0 &&
         keep_json_end (g_array_index (mends, KeepMend, mends->len - 1).span) > at)
    g_array_set_size (mends, mends->len - 1);
}

/* Appends @span as mended. An insertion at either end lies between items, and is not its own.
 * @applied may be NULL. */
void
keep_mends_append_text (GArray *mends, KeepJson span, GString *out, GArray *applied)
{
  const KeepMend *all = (const KeepMend *) mends->data;
  const char *copied = span.text;
  guint first = 0;

  for (guint end = mends->len; first < end;)
    if (keep_json_end (all[(first + end) / 2].span) <= span.text)
      first = (first + end) / 2 + 1;
    else
      end = (first + end) / 2;
  for (guint i = first; i < mends->len && all[i].span.text < keep_json_end (span); i++)
    {
      g_assert (all[i].span.text >= copied);
      g_string_append_len (out, copied, all[i].span.text - copied);
      if (applied != NULL)
        g_array_append_vals (applied, &(KeepAppliedMend){ &all[i], out->len }, 1);
      g_string_append (out, all[i].replacement);
      copied = keep_json_end (all[i].span);
    }
  g_string_append_len (out, copied, MAX (keep_json_end (span) - copied, 0));
}
