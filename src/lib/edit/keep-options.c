/* What a picker offers: the tiles, items, sprites and records that a room and its profile know. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/keep-text.h"
#include "edit/keep-options.h"
#include "model/keep-layers.h"
#include "model/keep-part.h"
#include "profile/keep-profile-private.h"
#include "query/keep-label.h"

#define MOST_LABEL_CHARACTERS 60
#define RECORDS_PER_REPORT 1024

static const struct
{
  const char *value;
  const char *name;
} colors[] = {
  { "#e01b24", N_ ("Red") },    { "#ff7800", N_ ("Orange") }, { "#f6d32d", N_ ("Yellow") },
  { "#33d17a", N_ ("Green") },  { "#2190a4", N_ ("Teal") },   { "#3584e4", N_ ("Blue") },
  { "#9141ac", N_ ("Purple") }, { "#f66eb0", N_ ("Pink") },   { "#986a44", N_ ("Brown") },
  { "#ffffff", N_ ("White") },  { "#9a9996", N_ ("Grey") },   { "#000000", N_ ("Black") },
};

typedef struct
{
  KeepSnapshot *snapshot;
  KeepProfile *profile;
  KeepValueType type;
  KeepLayer layer;
  GPtrArray *options;
  GHashTable *values; /* the options' */
} Lister;

/* A value that the layer cannot hold is taken for a text, so that it still has a look. */
KeepTile
keep_snapshot_read_tile_value (KeepSnapshot *self, KeepLayer layer, const char *value)
{
  KeepTile tile;

  return keep_snapshot_parse_tile (self, layer, value, &tile, NULL) ? tile
                                                                    : keep_tile_from_text (value);
}

/* What people call @value; printable. An id stays as it is. */
char *
keep_snapshot_dup_value_label (KeepSnapshot *self,
                               KeepValueType type,
                               KeepLayer layer,
                               const char *value)
{
  g_autofree char *name = NULL;

  if (type == KEEP_VALUE_TILE)
    name = keep_profile_describe_tile (keep_snapshot_get_profile (self),
                                       keep_snapshot_read_tile_value (self, layer, value));
  else if (type == KEEP_VALUE_ITEM && g_ascii_isdigit (*value))
    name = g_strdup_printf (_ ("Item %s"), value);
  else if (type == KEEP_VALUE_COLOR)
    for (gsize i = 0; name == NULL && i < G_N_ELEMENTS (colors); i++)
      name =
          g_ascii_strcasecmp (value, colors[i].value) == 0 ? g_strdup (_ (colors[i].name)) : NULL;
  else if (type != KEEP_VALUE_PLAIN && type != KEEP_VALUE_PLAYER && type != KEEP_VALUE_RECORD)
    return keep_name_dup_label (value);
  return keep_text_dup_printable (name != NULL ? name : value, MOST_LABEL_CHARACTERS);
}

static void
free_option (gpointer data)
{
  KeepOption *option = data;

  g_free (option->value);
  g_free (option->label);
  g_free (option);
}

/* @part is the record that @value is the id of; else NULL. */
static void
offer (Lister *self, const char *value, const KeepPart *part)
{
  KeepOption *option;

  if (value == NULL || g_hash_table_contains (self->values, value))
    return;
  option = g_new (KeepOption, 1);
  option->value = g_strdup (value);
  option->label =
      part != NULL ? keep_part_dup_title (part)
                   : keep_snapshot_dup_value_label (self->snapshot, self->type, self->layer, value);
  g_hash_table_add (self->values, option->value);
  g_ptr_array_add (self->options, option);
}

static void
offer_each (Lister *self, const char *const *values)
{
  for (; *values != NULL; values++)
    offer (self, *values, NULL);
}

/* The names in an object of the profile, or the texts in a list. */
static void
offer_section (Lister *self, KeepProfile *profile, const char *name)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (profile->json, name));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *value = keep_json_dup_text (iter.key.text != NULL ? iter.key : iter.value);

      offer (self, value, NULL);
    }
}

/* Takes @tiles. */
static gboolean
offer_tiles (Lister *self, GArray *tiles)
{
  g_autoptr (GArray) owned = tiles;

  for (guint i = 0; owned != NULL && i < owned->len; i++)
    {
      g_autofree char *value = keep_tile_dup_text (g_array_index (owned, KeepTile, i));

      offer (self, value, NULL);
    }
  return owned != NULL;
}

/* A game that lists no items of its own can start with those that we have icons for. */
static void
offer_built_in_items (Lister *self)
{
  static const char *const items[] = { "apple",  "berry",     "bread", "coal",        "coin",
                                       "copper", "fiber",     "fish",  "fishing_rod", "gem",
                                       "gold",   "key",       "map",   "pickaxe",     "potion",
                                       "stone",  "stone_axe", "sword", "torch",       "wheat",
                                       "wood",   NULL };

  if (!keep_profile_has_games_layout (self->profile) &&
      keep_json_member (self->profile->json, "items").text == NULL &&
      (self->profile->path == NULL || self->profile->has_built_in_sprites))
    offer_each (self, items);
}

static void
offer_item (const KeepStack *stack, gpointer self)
{
  if (*stack->item != '\0')
    offer (self, stack->item, NULL);
}

static void
offer_id (const KeepPart *part, gpointer self)
{
  g_autofree char *id = keep_json_dup_text (
      keep_profile_find_field (part->profile, part->kind, part->json, KEEP_ROLE_ID));

  offer (self, id, part);
}

static void
offer_type (const KeepPart *part, gpointer self)
{
  g_autofree char *type = keep_json_dup_string (
      keep_profile_find_field (part->profile, part->kind, part->json, KEEP_ROLE_TYPE));

  if (type != NULL && *type != '\0')
    offer (self, type, NULL);
}

static gboolean
offer_from_records (Lister *self, KeepProgress *progress, GError **error)
{
  for (KeepKind kind = 0; kind < keep_profile_count_kinds (self->profile); kind++)
    {
      g_autoptr (GPtrArray) records = NULL;

      if (self->type == KEEP_VALUE_PLAYER && kind != KEEP_KIND_PLAYERS)
        continue;
      records = keep_snapshot_share_records (self->snapshot, kind, error);
      if (records == NULL)
        return FALSE;
      for (guint i = 0; i < records->len; i++)
        {
          if (i % RECORDS_PER_REPORT == 0 &&
              !keep_progress_report (progress, (double) i / records->len, error))
            return FALSE;
          if (self->type == KEEP_VALUE_ITEM)
            keep_profile_foreach_stack (self->profile, kind,
                                        keep_record_get_json (records->pdata[i]), offer_item, self);
          else
            keep_record_foreach_part (records->pdata[i], self->profile,
                                      self->type == KEEP_VALUE_SPRITE ? offer_type : offer_id,
                                      self);
        }
    }
  return TRUE;
}

static int
compare_options (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp ((*(KeepOption *const *) a)->label, (*(KeepOption *const *) b)->label);
}

static gboolean
offer_all (Lister *self, KeepProgress *progress, GError **error)
{
  g_auto (GStrv) generators = NULL;

  switch (self->type)
    {
    case KEEP_VALUE_TILE:
      return offer_tiles (self, keep_profile_list_tiles (self->profile)) &&
             offer_tiles (self, keep_snapshot_list_used_tiles (self->snapshot, self->layer, error));
    case KEEP_VALUE_ITEM:
    case KEEP_VALUE_PLAYER:
    case KEEP_VALUE_RECORD:
      if (self->type == KEEP_VALUE_ITEM)
        {
          offer_section (self, self->profile, "items");
          offer_built_in_items (self);
        }
      if (!offer_from_records (self, progress, error))
        return FALSE;
      g_ptr_array_sort (self->options, compare_options);
      break;
    case KEEP_VALUE_SPRITE:
      offer_section (self, self->profile, "sprites");
      /* A game knows nothing of our sprites. */
      if (keep_profile_has_games_layout (self->profile))
        return offer_from_records (self, progress, error);
      if (self->profile->has_built_in_sprites)
        offer_section (self, self->profile->fallback, "sprites");
      break;
    case KEEP_VALUE_COLOR:
      for (gsize i = 0; i < G_N_ELEMENTS (colors); i++)
        offer (self, colors[i].value, NULL);
      break;
    case KEEP_VALUE_FLOOR:
      offer_each (self, keep_generator_list_floors ());
      break;
    case KEEP_VALUE_GENERATOR:
      generators = keep_profile_list_generators (self->profile);
      offer_each (self, (const char *const *) generators);
      break;
    case KEEP_VALUE_PLUGIN:
      offer_section (self, self->profile, "plugins");
      break;
    case KEEP_VALUE_PLAIN:
      break;
    }
  return TRUE;
}

/* Returns each KeepOption of @type. That may read the whole room. @layer matters only for tiles. */
GPtrArray *
keep_snapshot_list_options (
    KeepSnapshot *self, KeepValueType type, KeepLayer layer, KeepProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) options = g_ptr_array_new_with_free_func (free_option);
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);
  Lister lister = { self, keep_snapshot_get_profile (self), type, layer, options, values };

  return offer_all (&lister, progress, error) ? g_steal_pointer (&options) : NULL;
}

typedef enum
{
  MATCH_VALUE,
  MATCH_WHOLE,
  MATCH_START,
  MATCH_PART,
  MATCH_NONE,
} Match;

static Match
match_text (const char *text, const char *folded_wanted)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);
  const char *found = strstr (folded, folded_wanted);

  if (found != folded)
    return found != NULL ? MATCH_PART : MATCH_NONE;
  return g_str_equal (folded, folded_wanted) ? MATCH_WHOLE : MATCH_START;
}

static Match
match_option (const KeepOption *option, const char *text, const char *folded)
{
  Match by_value =
      g_str_equal (option->value, text) ? MATCH_VALUE : match_text (option->value, folded);
  Match by_label = match_text (option->label, folded);

  return MIN (by_value, by_label);
}

/* The @most options whose value or label has @text in it, the closest first. They are borrowed. */
GPtrArray *
keep_options_search (GPtrArray *options, const char *text, guint most)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);
  g_autofree guint8 *matches = g_new0 (guint8, options->len + 1);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; *text != '\0' && i < options->len; i++)
    matches[i] = match_option (options->pdata[i], text, folded);
  for (Match match = MATCH_VALUE; match < MATCH_NONE; match++)
    for (guint i = 0; i < options->len && found->len < most; i++)
      if (matches[i] == match)
        g_ptr_array_add (found, options->pdata[i]);
  return found;
}

/* The value that is meant by typing @text and Enter: the first of its @matches, or else the text
 * itself. A number is never taken for the start of another. */
const char *
keep_options_interpret (GPtrArray *matches, const char *text)
{
  const KeepOption *first = matches->len > 0 ? matches->pdata[0] : NULL;

  return first == NULL || text[strspn (text, "-#" G_CSET_DIGITS)] == '\0' ? text : first->value;
}
