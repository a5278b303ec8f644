/* Writes a profile's file. People write these by hand, so one that exists is only added to. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "check/keep-profile-file-private.h"
#include "guess/keep-layout-text-private.h"
#include "guess/keep-layouts-proposal-private.h"
#include "storage/file/keep-replace-private.h"
#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"

#define MOST_BYTES (1 << 26)

/* The space with which the line of @place starts, if nothing else comes before it there. */
static char *
dup_indent (const char *start, const char *place)
{
  const char *line = place;

  while (line > start && (line[-1] == ' ' || line[-1] == '\t'))
    line--;
  return line > start && line[-1] == '\n' ? g_strndup (line, place - line) : g_strdup ("  ");
}

/* Appends each layout on lines of its own, with a comma unless it is the last of all. */
static void
append_layouts (GString *out, const char *const *layouts, const char *indent, gboolean are_last)
{
  for (; *layouts != NULL; layouts++)
    {
      g_autofree char *text = keep_layout_text_dup_indented (keep_json_wrap (*layouts), indent);

      g_string_append_printf (out, "\n%s%s%s", indent, text,
                              layouts[1] != NULL || !are_last ? "," : "");
    }
}

/* Inserts @addition before the byte at @place, with the file's own line ends, and empties it. */
static void
insert (GString *out, const char *start, const char *place, GString *addition)
{
  if (strstr (start, "\r\n") != NULL)
    g_string_replace (addition, "\n", "\r\n", 0);
  g_string_insert (out, place - start, addition->str);
  g_string_truncate (addition, 0);
}

/* Adds `layout` after the last member, and after a comment on that member's line. */
static void
add_member (GString *out, const char *start, KeepJson root, const char *const *layouts)
{
  g_autoptr (GString) addition = g_string_new (NULL);
  const char *closer = keep_json_end (root) - 1;
  const char *place = closer;
  KeepJsonIter last = keep_json_iter (root);
  g_autofree char *indent = NULL;
  g_autofree char *joined = g_strjoinv (",", (char **) layouts);
  g_autofree char *value =
      layouts[1] != NULL ? g_strconcat ("[", joined, "]", NULL) : g_strdup (joined);
  g_autofree char *text = NULL;

  while (keep_json_iter_next (&last))
    continue;
  while (g_ascii_isspace (place[-1]))
    place--;
  indent = dup_indent (start, last.index >= 0 ? last.key.text : root.text);
  text = keep_layout_text_dup_indented (keep_json_wrap (value), indent);
  g_string_printf (addition, "\n%s\"layout\": %s%s", indent, text, place == closer ? "\n" : "");
  insert (out, start, place, addition);
  if (last.index >= 0 && keep_json_find_comma (keep_json_end (last.value), closer) == NULL)
    insert (out, start, keep_json_end (last.value), g_string_assign (addition, ","));
}

/* Of two layouts that suit a file equally, the first counts. So the new ones go first. */
static void
add_to_member (GString *out, const char *start, KeepJson old, const char *const *layouts)
{
  g_autoptr (GString) addition = g_string_new (NULL);

  if (keep_json_get_kind (old) == KEEP_JSON_ARRAY)
    {
      append_layouts (addition, layouts, "    ", keep_json_count (old) == 0);
      insert (out, start, old.text + 1, addition);
      return;
    }
  insert (out, start, keep_json_end (old), g_string_assign (addition, "\n  ]"));
  append_layouts (g_string_assign (addition, "["), layouts, "    ", FALSE);
  insert (out, start, old.text, g_string_append (addition, "\n    "));
}

/* The one of @member's layouts that is spelled as @strict, but for space and comments. */
static KeepJson
find_layout (KeepJson member, const char *strict)
{
  g_autofree char *own = keep_json_dup_strict (member);
  KeepJson found = g_strcmp0 (own, strict) == 0 ? member : KEEP_JSON_NONE;

  for (KeepJsonIter iter = keep_json_iter (member);
       found.text == NULL && keep_json_iter_next (&iter) && iter.key.text == NULL;)
    found = find_layout (iter.value, strict);
  return found;
}

static void
put_in_place_of (GString *out, const char *start, KeepJson old, const char *layout)
{
  g_autofree char *indent = dup_indent (start, old.text);
  g_autofree char *text = keep_layout_text_dup_indented (keep_json_wrap (layout), indent);
  g_autoptr (GString) addition = g_string_new (text);

  insert (g_string_erase (out, old.text - start, (gssize) old.length), start, old.text, addition);
}

/* The profile @text with one or more @layouts added. It keeps every byte of its own, but for the
 * layout @outdated, which may be NULL, and whose place the first one takes. */
char *
keep_profile_text_add_layouts (GBytes *text,
                               const char *const *layouts,
                               const char *outdated,
                               GError **error)
{
  g_autofree char *start = NULL;
  GString *out;
  KeepJson root;
  KeepJson old;

  if (!keep_json_parse_file (text, &root, error))
    return NULL;
  if (keep_json_get_kind (root) != KEEP_JSON_OBJECT)
    {
      keep_set_error (error, KEEP_ERROR_PROFILE, _ ("A profile must be a JSON object"));
      return NULL;
    }
  start = g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
  root.text = start + (root.text - (const char *) g_bytes_get_data (text, NULL));
  out = g_string_new (start);
  old = keep_json_member (root, "layout");
  if (old.text == NULL)
    add_member (out, start, root, layouts);
  else if (find_layout (old, outdated).text != NULL)
    put_in_place_of (out, start, find_layout (old, outdated), layouts[0]);
  else
    add_to_member (out, start, old, layouts);
  return g_string_free (out, FALSE);
}

static gboolean
replace (const char *path, const char *text, const KeepReplaceOptions *old, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return keep_replace_file (path, bytes, old, NULL, NULL, error);
}

gboolean
keep_profile_file_add_layouts (const char *path,
                               const char *const *layouts,
                               const char *outdated,
                               GError **error)
{
  g_autoptr (KeepProfile) builtin = keep_profile_new_builtin ();
  g_autoptr (GBytes) old = keep_file_read (path, MOST_BYTES, NULL, error);
  g_autofree char *text =
      old != NULL ? keep_profile_text_add_layouts (old, layouts, outdated, error) : NULL;

  if (old != NULL && text == NULL)
    keep_file_prefix_error (error, path);
  return text != NULL &&
         replace (path, text,
                  &(KeepReplaceOptions){ keep_fingerprint (old),
                                         .retention = keep_retention_read (builtin) },
                  error);
}

/* Writes a new profile, and fails if a file is at @path. */
gboolean
keep_profile_file_create (const char *path, const char *text, GError **error)
{
  return replace (path, text, &(KeepReplaceOptions){ 0 }, error);
}
