/* Fresh ids and keys for a build's records where the room has theirs already, and the references to
 * them. */

#include "config.h"

#include "base/keep-error-private.h"
#include "build/keep-build-ids-private.h"
#include "build/keep-build-private.h"
#include "model/keep-record-private.h"
#include "json/keep-outline-private.h"

/* Ids and keys are held as JSON in one spelling, so that 7 and "7" differ. */
struct _KeepIdRemap
{
  KeepProfile *profile;
  GHashTable *ids;   /* those that the room has */
  GHashTable *marks; /* likewise its keys and lists, by dup_mark() */
  GHashTable *new_ids;
  gint64 highest;
};

/* NULL if it can be no id. */
static char *
dup_id (KeepJson value)
{
  g_autofree char *text = keep_json_dup_string (value);

  if (keep_json_get_kind (value) == KEEP_JSON_NUMBER)
    return g_strndup (value.text, value.length);
  return text != NULL ? keep_json_quote (text) : NULL;
}

/* A game that numbers its records has those numbers as texts where they are keys. */
static gboolean
get_serial (const KeepIdRemap *self, KeepJson id, gint64 *number)
{
  g_autofree char *text =
      keep_profile_has_games_layout (self->profile) ? keep_json_dup_string (id) : NULL;

  if (text != NULL)
    return g_ascii_string_to_signed (text, 10, 0, G_MAXINT64 / 2, number, NULL);
  return keep_json_get_int (id, number) && *number < G_MAXINT64 / 2;
}

static char *
make_id_like (KeepIdRemap *self, KeepKind kind, KeepJson old)
{
  gint64 number;

  if (keep_json_get_kind (old) == KEEP_JSON_NUMBER)
    return g_strdup_printf ("%" G_GINT64_FORMAT, ++self->highest);
  if (get_serial (self, old, &number))
    return g_strdup_printf ("\"%" G_GINT64_FORMAT "\"", ++self->highest);
  return keep_make_id (self->profile, kind);
}

/* Names the record's key or list among all kinds. NULL if it has none. */
static char *
dup_mark (KeepKind kind, KeepJson record, const char *member)
{
  g_autofree char *value = dup_id (keep_json_member (record, member));

  return value != NULL ? g_strdup_printf ("%u%s%s", kind, member, value) : NULL;
}

static KeepJson
find_id (const KeepPart *part)
{
  return keep_profile_find_field (part->profile, part->kind, part->json, KEEP_ROLE_ID);
}

static void
note_serials (const KeepPart *part, gpointer user_data)
{
  KeepIdRemap *self = user_data;
  gint64 number;

  if (get_serial (self, find_id (part), &number))
    self->highest = MAX (self->highest, number);
  if (keep_profile_has_games_layout (self->profile) &&
      get_serial (self, keep_json_member (part->json, KEEP_KEY_MEMBER), &number))
    self->highest = MAX (self->highest, number);
}

static void
add_if_any (GHashTable *set, char *taken)
{
  if (taken != NULL)
    g_hash_table_add (set, taken);
}

static void
note_present (const KeepPart *part, gpointer user_data)
{
  KeepIdRemap *self = user_data;

  note_serials (part, self);
  add_if_any (self->ids, dup_id (find_id (part)));
  if (!keep_profile_has_games_layout (self->profile))
    return;
  add_if_any (self->marks, dup_mark (part->kind, part->json, KEEP_KEY_MEMBER));
  add_if_any (self->marks, dup_mark (part->kind, part->json, KEEP_LIST_MEMBER));
}

static void
renew_id (const KeepPart *part, gpointer user_data)
{
  KeepIdRemap *self = user_data;
  g_autofree char *id = dup_id (find_id (part));

  if (id != NULL && g_hash_table_contains (self->ids, id))
    g_hash_table_insert (self->new_ids, g_steal_pointer (&id),
                         make_id_like (self, part->kind, find_id (part)));
}

static void
visit_parts (KeepIdRemap *self, GPtrArray *records, KeepPartFunc func)
{
  for (guint i = 0; i < records->len; i++)
    keep_record_foreach_part (records->pdata[i], self->profile, func, self);
}

void
keep_id_remap_free (KeepIdRemap *self)
{
  g_hash_table_unref (self->ids);
  g_hash_table_unref (self->marks);
  g_hash_table_unref (self->new_ids);
  g_free (self);
}

/* Finds a successor for each id that would collide. A number stays a number. */
KeepIdRemap *
keep_id_remap_new (const KeepBuild *build, KeepSnapshot *room, GError **error)
{
  g_autoptr (KeepIdRemap) self = g_new0 (KeepIdRemap, 1);

  self->profile = build->profile;
  self->ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->marks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->new_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (KeepKind kind = 0; build->records->len > 0 && kind < room->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (room, kind, error);

      if (records == NULL)
        return NULL;
      visit_parts (self, records, note_present);
    }
  visit_parts (self, build->records, note_serials);
  visit_parts (self, build->records, renew_id);
  return g_steal_pointer (&self);
}

/* A member's name in lower case, and without an ending such as "Id". */
static char *
dup_stem (const KeepNode *node, gboolean *has_ending)
{
  static const char *const endings[] = { "_id", "_ids", "Id", "Ids", "ID" };
  g_autofree char *name =
      keep_json_dup_string (node->key.text != NULL ? node->key : (node - node->up)->key);

  *has_ending = FALSE;
  for (gsize i = 0; name != NULL && !*has_ending && i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (name, endings[i]))
      {
        name[strlen (name) - strlen (endings[i])] = '\0';
        *has_ending = TRUE;
      }
  return g_ascii_strdown (name != NULL ? name : "", -1);
}

/* A text that equals an id refers to it, unless its member is known to hold something else. A
 * number does only if its member says so; in a game's layout, where most things are numbered, only
 * if it says so plainly. */
static gboolean
may_refer (const KeepIdRemap *self, const KeepNode *node)
{
  static const char *const words[] = { "type", "name", "item",  "sprite", "shape", "blueprint",
                                       "map",  "text", "state", "owner",  "allow", NULL };
  static const char *const links[] = {
    "parent", "target", "targets", "link", "links", "ref", NULL
  };
  gboolean has_ending;
  g_autofree char *stem = dup_stem (node, &has_ending);
  gint64 number;

  if (g_strv_contains (words, stem))
    return FALSE;
  if (g_strv_contains (links, stem) ||
      (keep_node_get_type (node) == KEEP_JSON_STRING && !get_serial (self, node->value, &number)))
    return TRUE;
  return !keep_profile_has_games_layout (self->profile) &&
         (has_ending || g_str_equal (stem, "id") || g_str_equal (stem, "ids"));
}

static void
spare_stack (const KeepStack *stack, gpointer spared)
{
  g_hash_table_add (spared, (gpointer) keep_layout_look_up (stack->slot, stack->item_pointer).text);
}

/* The starts of the values that the layout knows to be no references. */
static GHashTable *
find_spared (const KeepIdRemap *self, KeepKind kind, KeepJson record)
{
  GHashTable *spared = g_hash_table_new (NULL, NULL);

  for (KeepRole role = KEEP_ROLE_NAME; role < KEEP_N_ROLES; role++)
    g_hash_table_add (spared,
                      (gpointer) keep_profile_find_field (self->profile, kind, record, role).text);
  g_hash_table_add (spared, (gpointer) keep_json_member (record, KEEP_KEY_MEMBER).text);
  keep_profile_foreach_stack (self->profile, kind, record, spare_stack, spared);
  return spared;
}

static void
note_references (const KeepPart *part, gpointer declared)
{
  const KeepBlueprint *blueprint =
      keep_profile_find_typed_blueprint (part->profile, part->kind, part->json);

  for (guint i = 0; blueprint != NULL && i < blueprint->fields->len; i++)
    {
      const KeepTypedField *field = blueprint->fields->pdata[i];
      g_autoptr (GArray) values = keep_typed_field_list_values (field, part->json);

      for (guint j = 0; field->type == KEEP_FIELD_REFERENCE && j < values->len; j++)
        g_hash_table_add (declared, (gpointer) g_array_index (values, KeepJson, j).text);
    }
}

/* The starts of the values that blueprints declare to be references, whatever their names. */
static GHashTable *
find_declared (const KeepIdRemap *self, KeepKind kind, KeepJson json)
{
  GHashTable *declared = g_hash_table_new (NULL, NULL);
  g_autoptr (GBytes) owner = g_bytes_new_static (json.text, json.length);
  g_autoptr (KeepRecord) record = keep_record_new (keep_handle_new (kind, 1), owner, json);

  if (keep_profile_has_typed_fields (self->profile))
    keep_record_foreach_part (record, self->profile, note_references, declared);
  return declared;
}

static char *
dup_with_new_ids (const KeepIdRemap *self, KeepKind kind, KeepJson record)
{
  const char *own_id = keep_profile_find_field (self->profile, kind, record, KEEP_ROLE_ID).text;
  GString *out = g_string_sized_new (record.length);
  const char *copied = record.text;
  g_autoptr (GHashTable) spared = NULL;
  g_autoptr (GHashTable) declared = NULL;
  g_auto (KeepOutline) outline = { 0 };

  if (g_hash_table_size (self->new_ids) > 0)
    {
      keep_outline_read (&outline, record);
      spared = find_spared (self, kind, record);
      declared = find_declared (self, kind, record);
    }
  for (guint i = 1; i < outline.n_nodes; i++)
    {
      const KeepNode *node = &outline.nodes[i];
      g_autofree char *id = dup_id (node->value);
      const char *new_id = id != NULL ? g_hash_table_lookup (self->new_ids, id) : NULL;

      if (new_id == NULL ||
          (node->value.text != own_id && !g_hash_table_contains (declared, node->value.text) &&
           (g_hash_table_contains (spared, node->value.text) || !may_refer (self, node))))
        continue;
      g_string_append (g_string_append_len (out, copied, node->value.text - copied), new_id);
      copied = keep_json_end (node->value);
    }
  return g_string_free (g_string_append_len (out, copied, keep_json_end (record) - copied), FALSE);
}

/* A key that repeats the id follows it, and any other that is taken gets a fresh one. Takes @text.
 */
static char *
renew_key (KeepIdRemap *self, KeepKind kind, KeepJson before, char *text, GError **error)
{
  g_autofree char *owned = text;
  KeepJson key = keep_json_member (before, KEEP_KEY_MEMBER);
  g_autofree char *name = keep_json_dup_text (key);
  g_autofree char *old_id =
      keep_json_dup_text (keep_profile_find_field (self->profile, kind, before, KEEP_ROLE_ID));
  g_autofree char *id = keep_json_dup_text (
      keep_profile_find_field (self->profile, kind, keep_json_wrap (text), KEEP_ROLE_ID));
  g_autofree char *mark = dup_mark (kind, before, KEEP_KEY_MEMBER);
  g_autofree char *fresh = NULL;

  if (name == NULL)
    return g_steal_pointer (&owned);
  if (g_strcmp0 (name, old_id) == 0 && g_strcmp0 (id, old_id) != 0)
    fresh = keep_json_quote (id);
  else if (!g_hash_table_contains (self->marks, mark))
    return g_steal_pointer (&owned);
  else if (keep_profile_find_field (self->profile, kind, before, KEEP_ROLE_POSITION).text !=
           key.text)
    fresh = make_id_like (self, kind, key);
  else
    {
      keep_set_error (error, KEEP_ERROR_INVALID,
                      _ ("The game keeps only one of “%s” in a place, and has one at %s already"),
                      keep_profile_get_kind_name (self->profile, kind), name);
      return NULL;
    }
  return keep_json_set (keep_json_wrap (text), "/" KEEP_KEY_MEMBER, fresh, error);
}

/* The text that one of the build's records gets in the room. */
char *
keep_id_remap_apply (KeepIdRemap *self, KeepKind kind, KeepJson record, GError **error)
{
  g_autofree char *text = dup_with_new_ids (self, kind, record);
  g_autofree char *list = NULL;

  if (!keep_profile_has_games_layout (self->profile))
    return g_steal_pointer (&text);
  text = renew_key (self, kind, record, text, error);
  list = dup_mark (kind, record, KEEP_LIST_MEMBER);
  /* The list that it came from may not be in this save. */
  if (text != NULL && list != NULL && !g_hash_table_contains (self->marks, list))
    return keep_json_remove (keep_json_wrap (text), "/" KEEP_LIST_MEMBER, error);
  return g_steal_pointer (&text);
}
