/* What becomes of a game's JSON before it is stored. */

#include "config.h"

#include "base/keep-error-private.h"
#include "check/keep-checker-private.h"
#include "host/keep-host-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-scanner-private.h"

/* A resident lies in a list, in an area, in a list, in the room. */
#define DEEPEST_START 4

/* Checks the syntax, and that it can lie @depth deep. */
gboolean
keep_admit_json (const char *text, guint depth, KeepJson *value, GError **error)
{
  KeepScanner scanner;

  keep_scanner_init (&scanner, text, strlen (text));
  scanner.depth = depth;
  keep_scanner_skip_space (&scanner);
  keep_scanner_read_value (&scanner, value);
  keep_scanner_skip_space (&scanner);
  if (scanner.code != KEEP_ERROR_LIMIT)
    scanner.code = KEEP_ERROR_INVALID;
  return keep_scanner_finish (&scanner, error);
}

/* @name may be NULL. */
gboolean
keep_profile_is_runtime (KeepProfile *profile, const char *name)
{
  return keep_json_is_true (
      keep_json_member (keep_profile_look_up (profile, KEEP_SECTION_COMPONENTS, name), "runtime"));
}

static void append_saved_part (GString *out, KeepProfile *profile, KeepKind kind, KeepJson part);

static void
append_nested (GString *out, KeepProfile *profile, KeepJson list)
{
  g_string_append_c (out, '[');
  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      keep_json_append (out, "~");
      append_saved_part (out, profile, KEEP_KIND_ENTITIES, iter.value);
    }
  g_string_append_c (out, ']');
}

/* Without its run-time components, and with the versions of today's shape. */
static void
append_saved_part (GString *out, KeepProfile *profile, KeepKind kind, KeepJson part)
{
  g_autoptr (GString) own = g_string_new ("{");
  g_autofree char *text = NULL;

  if (keep_json_get_kind (part) != KEEP_JSON_OBJECT)
    {
      keep_json_append (out, "%j", part);
      return;
    }
  for (KeepJsonIter iter = keep_json_iter (part); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (keep_profile_is_runtime (profile, name))
        continue;
      keep_json_append (own, "~%j:", iter.key);
      if (keep_json_get_kind (iter.value) == KEEP_JSON_ARRAY &&
          (g_strcmp0 (name, "children") == 0 ||
           (kind == KEEP_KIND_AREAS && g_strcmp0 (name, "entities") == 0)))
        append_nested (own, profile, iter.value);
      else
        keep_json_append (own, "%j", iter.value);
    }
  text = g_string_free (g_string_append_c (g_steal_pointer (&own), '}'), FALSE);
  keep_profile_stamp_versions (profile, kind, &text);
  g_string_append (out, text);
}

/* Most records are stored as they come, and this is far quicker than finding that out. */
static gboolean
may_need_rewriting (KeepProfile *profile, const KeepOutline *outline)
{
  for (guint i = 1; profile->sections[KEEP_SECTION_COMPONENTS] != NULL && i < outline->n_nodes; i++)
    {
      g_autofree char *name = keep_json_dup_string (outline->nodes[i].key);

      if (keep_profile_is_runtime (profile, name))
        return TRUE;
    }
  return profile->migrations->len > 0;
}

/* The record to store, with no handle yet; @outline gets that of its text. @is_placed_thing is what
 * its tag or its blueprint says. */
KeepRecord *
keep_admit_record (KeepProfile *profile,
                   const KeepPut *put,
                   KeepOutline *outline,
                   gboolean *is_placed_thing,
                   GError **error)
{
  KeepHandle handle = keep_handle_new (put->kind, 0);
  g_autoptr (KeepRecord) record = NULL;
  KeepJson given;

  if (!keep_admit_json (put->json, DEEPEST_START, &given, error) ||
      (keep_json_get_kind (given) != KEEP_JSON_OBJECT &&
       !keep_fail (error, KEEP_ERROR_INVALID, _ ("A record must be a JSON object"))) ||
      (given.length > KEEP_MAX_RECORD_SIZE &&
       !keep_fail (error, KEEP_ERROR_LIMIT, _ ("This record is larger than the limit of 64 MiB"))))
    return NULL;
  *is_placed_thing = put->kind == KEEP_KIND_ENTITIES &&
                     keep_profile_judge_entity (profile, given) == KEEP_PERSIST_YES;
  record = keep_record_new_take (handle, keep_json_dup_strict (given));
  keep_outline_read (outline, keep_record_get_json (record));
  if (may_need_rewriting (profile, outline))
    {
      GString *text = g_string_sized_new (given.length);

      append_saved_part (text, profile, put->kind, given);
      keep_record_unref (record);
      record = keep_record_new_take (handle, g_string_free (text, FALSE));
      keep_outline_read (outline, keep_record_get_json (record));
    }
  return keep_check_savable (profile, record, outline->nodes, error) ? g_steal_pointer (&record)
                                                                     : NULL;
}

/* Whether @value can be stored at @pointer, in a record of @kind or else, with a negative one, in
 * the header. */
gboolean
keep_admit_value (
    KeepProfile *profile, int kind, const char *pointer, const char *value, GError **error)
{
  g_autoptr (KeepRecord) record = NULL;
  g_autoptr (GString) nest = g_string_new (NULL);
  guint depth = keep_json_pointer_depth (pointer);
  g_auto (KeepOutline) outline = { 0 };
  KeepJson json;

  if (!keep_admit_json (value, DEEPEST_START + depth, &json, error))
    return FALSE;
  for (const char *rest = pointer; *rest != '\0';)
    {
      g_autofree char *step = keep_json_pointer_next (&rest);

      keep_json_append (nest, "{%s:", step);
    }
  keep_json_append (nest, "%j", json);
  while (depth-- > 0)
    g_string_append_c (nest, '}');
  record = keep_record_new_take (keep_handle_new (MAX (kind, 0), 0), g_strdup (nest->str));
  return keep_check_savable (profile, kind >= 0 ? record : NULL,
                             keep_outline_read (&outline, keep_record_get_json (record)), error);
}
