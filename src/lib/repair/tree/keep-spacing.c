/* The commas and white space between a salvaged file's items, as the file itself has them. */

#include "config.h"

#include "repair/tree/keep-spacing-private.h"
#include "repair/tree/keep-tree-writer-private.h"

/* The white space that ends at @at. */
KeepJson
keep_get_space_before (const char *start, const char *at)
{
  const char *from = at;

  while (from > start && keep_is_one_of (from[-1], " \t\r\n"))
    from--;
  return keep_span (from, at);
}

/* Writes what goes before an item: as the file has it before @item, else as it does elsewhere. */
void
keep_tree_writer_separate (KeepTreeWriter *self, const KeepValueShape *container, const char *item)
{
  const char *start = self->tree->salvage->text.text;
  gboolean is_first = keep_is_one_of (self->out->str[self->out->len - 1], "[{");
  KeepJson space = item != NULL ? keep_get_space_before (start, item) : KEEP_JSON_NONE;

  if (item == NULL || space.text == start || !keep_is_one_of (space.text[-1], ",[{"))
    {
      space =
          keep_get_space_before (container->separator.text, keep_json_end (container->separator));
      space.length = is_first && container->indent < 0 ? 0 : space.length;
    }
  g_string_append (self->out, is_first ? "" : ",");
  g_string_append_len (self->out, space.text, (gssize) space.length);
}
