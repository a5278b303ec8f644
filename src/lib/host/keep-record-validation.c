#include "config.h"

#include <float.h>

#include "base/keep-error-private.h"
#include "host/keep-record-validation-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"

/* How deep in a room's text a record may start: a resident lies in a list, in an area, in a list,
 * in the room. */
#define DEEPEST_START 4

/* Parses @text, which must stay within the limit on nesting when it is stored @depth deep. */
static gboolean
parse_at_depth (const char *text, guint depth, KeepJson *value, GError **error)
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

/* Appends @part without its run-time components, and with the versions of today's shape. */
static void
append_saved_part (GString *out, KeepProfile *profile, KeepKind kind, KeepJson part)
{
  g_autoptr (GString) own = g_string_new ("{");
  gboolean is_ours = !keep_profile_has_games_layout (profile);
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
      if (keep_json_get_kind (iter.value) == KEEP_JSON_ARRAY && is_ours &&
          (g_strcmp0 (name, "children") == 0 ||
           (kind == KEEP_KIND_AREAS && g_strcmp0 (name, "entities") == 0)))
        append_nested (own, profile, iter.value);
      else
        keep_json_append (own, "%j", iter.value);
    }
  text = g_string_free (g_string_append_c (g_steal_pointer (&own), '}'), FALSE);
  if (is_ours)
    keep_profile_put_versions (profile, kind, &text);
  g_string_append (out, text);
}

/* Most records are stored as they come. This test is far quicker than rewriting one to see whether
 * it differs. */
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

static gboolean
may_overflow (KeepJson number)
{
  return keep_json_get_kind (number) == KEEP_JSON_NUMBER &&
         (number.length > DBL_MAX_10_EXP || memchr (number.text, 'e', number.length) != NULL ||
          memchr (number.text, 'E', number.length) != NULL);
}

static gboolean
require_finite (const KeepNode *root, GError **error)
{
  double number;

  for (const KeepNode *node = root; node < root + root->size; node++)
    if (may_overflow (node->value) && !keep_json_get_double (node->value, &number))
      {
        g_autofree char *pointer = keep_node_dup_pointer (node);

        return keep_fail (error, KEEP_ERROR_INVALID,
                          _ ("%s: This number is not finite, so nothing was stored"), pointer);
      }
  return TRUE;
}

/* Takes @text, whose outline is @outline, and returns it with its secrets masked. @outline then
 * describes the result. */
static char *
mask_and_validate (
    KeepProfile *profile, int kind, char *text, KeepOutline *outline, char **masked, GError **error)
{
  g_autofree char *given = text;
  g_autofree char *clean = keep_outline_dup_masked (outline, profile, kind, masked);

  if (!require_finite (outline->nodes, error))
    return NULL;
  return clean != NULL ? g_steal_pointer (&clean) : g_steal_pointer (&given);
}

static gboolean
require_shape (KeepProfile *profile, KeepJson record, GError **error)
{
  KeepJsonType type = keep_json_get_kind (record);

  if (type != KEEP_JSON_OBJECT &&
      !(type == KEEP_JSON_ARRAY && keep_profile_has_games_layout (profile)))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A record must be a JSON object"));
  return record.length <= KEEP_MAX_RECORD_SIZE ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("This record is larger than the limit of 64 MiB"));
}

/* Returns the record to store, with no handle yet; the caller still has to look for secret fields.
 * @outline then describes its text. @is_placed_thing says whether its tag or its blueprint has it
 * persist. */
KeepRecord *
keep_validate_record (KeepProfile *profile,
                      const KeepPut *put,
                      KeepOutline *outline,
                      gboolean *is_placed_thing,
                      char **masked,
                      GError **error)
{
  KeepJson given;
  char *text;

  if (!parse_at_depth (put->json, DEEPEST_START, &given, error) ||
      !require_shape (profile, given, error))
    return NULL;
  *is_placed_thing = put->kind == KEEP_KIND_ENTITIES &&
                     keep_profile_judge_entity (profile, given) == KEEP_PERSIST_YES;
  text = keep_json_dup_strict (given);
  keep_outline_read (outline, keep_json_wrap (text));
  if (may_need_rewriting (profile, outline))
    {
      GString *saved = g_string_sized_new (given.length);

      append_saved_part (saved, profile, put->kind, given);
      g_free (text);
      text = g_string_free (saved, FALSE);
      keep_outline_read (outline, keep_json_wrap (text));
    }
  text = mask_and_validate (profile, (int) put->kind, text, outline, masked, error);
  return text != NULL ? keep_record_new_take (keep_handle_new (put->kind, 0), text) : NULL;
}

/* What @value, which may be NULL, becomes at @pointer in a record of @kind, or %KEEP_IN_HEADER. */
KeepValidValue *
keep_valid_value_new (
    KeepProfile *profile, int kind, const char *pointer, const char *value, GError **error)
{
  g_autoptr (KeepValidValue) self = g_new0 (KeepValidValue, 1);
  guint depth = keep_json_pointer_depth (pointer);
  g_auto (KeepOutline) outline = { 0 };
  GString *nest;
  KeepJson json;

  if (!parse_at_depth (value != NULL ? value : "null", DEEPEST_START + depth, &json, error))
    return NULL;
  nest = g_string_new (NULL);
  for (const char *rest = pointer; *rest != '\0';)
    {
      g_autofree char *step = keep_json_pointer_next (&rest);

      keep_json_append (nest, "{%s:", step);
    }
  keep_json_append (nest, "%j", json);
  for (guint i = 0; i < depth; i++)
    g_string_append_c (nest, '}');
  keep_outline_read (&outline, keep_json_wrap (nest->str));
  self->nest = mask_and_validate (profile, kind, g_string_free (nest, FALSE), &outline,
                                  &self->masked, error);
  if (self->nest == NULL)
    return NULL;
  self->pointer = keep_node_dup_pointer (&outline.nodes[depth]);
  self->value = value != NULL ? keep_json_dup_strict (outline.nodes[depth].value) : NULL;
  return g_steal_pointer (&self);
}

void
keep_valid_value_free (KeepValidValue *self)
{
  g_free (self->masked);
  g_free (self->nest);
  g_free (self->value);
  g_free (self->pointer);
  g_free (self);
}

/* Fails if the value has a secret field that @stored, the header or record that it is to go in,
 * lacks. */
gboolean
keep_valid_value_require_no_new_secret (
    const KeepValidValue *self, KeepProfile *profile, int kind, KeepJson stored, GError **error)
{
  g_auto (KeepOutline) outline = { 0 };

  return keep_require_no_secret_fields (
      profile, kind, keep_outline_read (&outline, keep_json_wrap (self->nest)), stored, error);
}

/* Appends the result of the call that sets the value, which is nothing unless a secret was masked.
 */
void
keep_valid_value_append_result (const KeepValidValue *self, GString *out)
{
  if (self->masked != NULL && self->value != NULL)
    keep_json_append (out, "{'masked':%j}", keep_json_wrap (self->masked));
}
