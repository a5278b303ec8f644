/* The list of fix-ups: replacements that make a damaged text into JSON, in the order of the text.
 */

#include "config.h"

#include "repair/parser/keep-fixups-private.h"
#include "repair/parser/keep-fragment-parser-private.h"

static void
clear_fixup (gpointer data)
{
  g_free (((KeepFixup *) data)->replacement);
}

GArray *
keep_fixups_new (void)
{
  GArray *fixups = g_array_new (FALSE, FALSE, sizeof (KeepFixup));

  g_array_set_clear_func (fixups, clear_fixup);
  return fixups;
}

/* Adds a fix-up. One that is found late, such as a trailing comma before a comment, is still
 * inserted in the order of the text. */
void
keep_fragment_parser_add_fixup (KeepFragmentParser *self,
                                KeepJson span,
                                KeepFixupType type,
                                const char *cause,
                                const char *replacement)
{
  guint index = self->fixups != NULL ? self->fixups->len : 0;

  if (self->fixups == NULL)
    return;
  while (index > 0 &&
         keep_json_end (g_array_index (self->fixups, KeepFixup, index - 1).span) > span.text)
    index--;
  g_array_insert_vals (self->fixups, index,
                       &(KeepFixup){ span, type, cause, g_strdup (replacement) }, 1);
}

/* Text that is read again gets its fix-ups again, and no two may overlap. */
void
keep_fixups_forget_after (GArray *fixups, const char *at)
{
  while (fixups->len > 0 &&
         keep_json_end (g_array_index (fixups, KeepFixup, fixups->len - 1).span) > at)
    g_array_set_size (fixups, fixups->len - 1);
}

/* Appends @span with its fix-ups. An insertion at either end lies between items, and is not its
 * own.
 * @applied may be NULL. */
void
keep_fixups_append_text (GArray *fixups, KeepJson span, GString *out, GArray *applied)
{
  const KeepFixup *all = (const KeepFixup *) fixups->data;
  const char *copied = span.text;
  guint first = 0;

  for (guint end = fixups->len; first < end;)
    if (keep_json_end (all[(first + end) / 2].span) <= span.text)
      first = (first + end) / 2 + 1;
    else
      end = (first + end) / 2;
  for (guint i = first; i < fixups->len && all[i].span.text < keep_json_end (span); i++)
    {
      g_assert (all[i].span.text >= copied);
      g_string_append_len (out, copied, all[i].span.text - copied);
      if (applied != NULL)
        g_array_append_vals (applied, &(KeepAppliedFixup){ &all[i], out->len }, 1);
      g_string_append (out, all[i].replacement);
      copied = keep_json_end (all[i].span);
    }
  g_string_append_len (out, copied, MAX (keep_json_end (span) - copied, 0));
}
