#include "config.h"

#include "guess/keep-candidate-private.h"
#include "guess/keep-lines-private.h"

/* Whether its values are lists, or objects that are keyed as lists are. */
gboolean
keep_branch_is_sequence (KeepBranch *branch)
{
  KeepKeyForm form;

  if (!keep_branch_is_keyed (branch))
    return branch->type == KEEP_JSON_ARRAY;
  form = keep_find_key_form (keep_branch_get_items (branch));
  /* Lists called "level1" and "level2" are no lines, but texts called "map1" and "map2" may be. */
  return form.n_numbers == 1 && form.gaps[1][0] == '\0' &&
         (form.gaps[0][0] == '\0' || branch->items->type == KEEP_JSON_STRING ||
          keep_name_has_only (form.gaps[0], "row col column line x y"));
}

/* The first text in an object that has nothing but texts of one length. With a name beside it, a
 * text is a room and no line. */
static KeepBranch *
unwrap_text (KeepBranch *wrapper)
{
  GPtrArray *members = keep_branch_get_members (wrapper);
  KeepBranch *first = members->len > 0 ? members->pdata[0] : NULL;

  for (guint i = 0; i < members->len; i++)
    {
      const KeepBranch *text = members->pdata[i];

      if (text->type != KEEP_JSON_STRING || text->n_usual < wrapper->n_typed ||
          text->longest != first->longest || text->longest <= KEEP_LONGEST_TUPLE)
        return NULL;
    }
  return first;
}

/* The one list or text in a small object, as where a serializer cannot nest lists. */
static KeepBranch *
unwrap_line (KeepBranch *wrapper)
{
  GPtrArray *members = keep_branch_get_members (wrapper);
  KeepBranch *line = NULL;
  KeepPositionFields position;

  if (members->len > 3 || keep_find_position_fields (wrapper, &position))
    return NULL;
  for (guint i = 0; i < members->len; i++)
    if (((KeepBranch *) members->pdata[i])->type == KEEP_JSON_ARRAY)
      {
        if (line != NULL)
          return NULL;
        line = members->pdata[i];
      }
  return line != NULL ? line : unwrap_text (wrapper);
}

/* What holds the cells of each of these lines; NULL if nothing does. */
KeepBranch *
keep_find_line (KeepBranch *lines)
{
  if (lines->type != KEEP_JSON_OBJECT ||
      (keep_branch_is_sequence (lines) && lines->longest >= KEEP_SHORTEST_LINE))
    return lines;
  return unwrap_line (lines);
}
