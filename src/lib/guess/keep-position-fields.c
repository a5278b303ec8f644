/* Finds the members that give a position. */

#include "config.h"

#include <math.h>

#include "guess/keep-position-fields-private.h"

#define DEEPEST 4

#define POSITION_WORDS                                                                             \
  "pos position loc location coord coordinate translation xy at place worldpos gridpos tilepos"
#define PLACE_WORDS                                                                                \
  "tile grid cell world map chunk c t g block transform origin center centre point rect hitbox "   \
  "body bounds current player index key"
#define OTHER_PLACE_WORDS                                                                          \
  "vel velocity speed v d delta accel acceleration force target dest destination goal size scale " \
  "dim dimension spawn respawn start home offset dir direction facing prev previous old next rot " \
  "rotation camera mouse sprite texture atlas uv src source anchor pivot min max to color path "   \
  "count num"

static gboolean
is_number (const KeepBranch *field, const KeepBranch *branch)
{
  double number;

  return field != NULL && keep_branch_get_presence (field, branch) >= 0.5 &&
         (field->type == KEEP_JSON_NUMBER ||
          (field->type == KEEP_JSON_STRING && field->longest <= KEEP_LONGEST_NUMBER &&
           keep_json_get_double (keep_branch_get (field, 0)->value, &number)));
}

static int
score_name (const char *name)
{
  if (keep_name_has_word (name, OTHER_PLACE_WORDS))
    return -40;
  if (keep_name_has_word (name, POSITION_WORDS))
    return keep_name_has_only (name, POSITION_WORDS " " PLACE_WORDS) ? 20 : 16;
  if (name != NULL && g_str_has_suffix (name, "s") && !keep_name_has_word (name, "bounds"))
    return 0;
  return keep_name_has_only (name, PLACE_WORDS) || keep_name_ends_in (name, "transform") ? 14 : 0;
}

/* Whether the lists are tuples such as ["chest", [3, 4]] or ["3,4", {…}], in which a pair can only
 * be the position. */
gboolean
keep_branch_is_tuple (KeepBranch *list)
{
  GPtrArray *members = keep_branch_get_members (list);
  KeepBranch **items = (KeepBranch **) members->pdata;

  return list->type == KEEP_JSON_ARRAY && members->len >= 2 && members->len <= 6 &&
         (items[0]->type != items[1]->type ||
          (items[0]->type == KEEP_JSON_ARRAY && items[0]->longest <= 3 && items[1]->longest > 3) ||
          (items[0]->type == KEEP_JSON_STRING && members->len == 2));
}

/* Rates @holder as the position of @branch: by the best name on the way between them, and how long
 * that way is. */
static int
score_way (const KeepBranch *holder, const KeepBranch *branch)
{
  int best = holder == branch ? 22 : 0;
  int cost = 0;

  for (; holder != branch; holder = holder->parent)
    {
      int score = holder->parent == branch && keep_branch_is_tuple (holder->parent)
                      ? 3
                      : score_name (holder->name);

      best = MAX (best, score);
      cost += score < 0 ? -score : 1;
    }
  return best - cost;
}

static KeepBranch *
get_sibling (const KeepBranch *field, gsize letter, int distance)
{
  g_autofree char *name = g_strdup (field->name);

  name[letter] = (char) (name[letter] + distance);
  return keep_branch_get_member (field->parent, name);
}

static KeepBranch *
find_named (KeepBranch *holder, const char *word, const char *words)
{
  GPtrArray *members = keep_branch_get_members (holder);

  for (guint i = 0; i < members->len; i++)
    {
      KeepBranch *member = members->pdata[i];

      if (keep_name_has_word (member->name, word) && keep_name_has_only (member->name, words) &&
          !g_str_has_suffix (member->name, "s"))
        return member;
    }
  return NULL;
}

/* Members such as "posX" and "posY", or "col" and "row", of which @field is the first. */
static KeepPositionFields
match_axes (KeepBranch *field, KeepBranch *branch)
{
  static const char *const pairs[][2] = {
    { "col column", "row" }, { "left", "top" }, { "q", "r" }, { "c", "r" }
  };
  int score = score_way (field->parent, branch);

  for (const char *at = strpbrk (field->name, "xX"); at != NULL; at = strpbrk (at + 1, "xX"))
    if (is_number (get_sibling (field, at - field->name, 1), branch))
      {
        g_autofree char *rest =
            g_strdup_printf ("%.*s_%s", (int) (at - field->name), field->name, at + 1);

        if (strpbrk (rest, G_CSET_a_2_z G_CSET_A_2_Z) != NULL && !g_str_equal (rest, "m__"))
          score += score_name (rest) > 0 ? -3 : score_name (rest) - 18;
        /* A plural such as "tilesX" is a size, and no position. */
        if (at > field->name && at[-1] == 's' && !keep_name_has_word (rest, POSITION_WORDS))
          score = 0;
        return (KeepPositionFields){ field, get_sibling (field, at - field->name, 1),
                                     get_sibling (field, at - field->name, 2), .score = score };
      }
  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (keep_name_has_word (field->name, pairs[i][0]))
      {
        g_autofree char *words = g_strjoin (" ", pairs[i][0], pairs[i][1], PLACE_WORDS, NULL);
        KeepBranch *other = find_named (field->parent, pairs[i][1], words);

        if (find_named (field->parent, pairs[i][0], words) == field && is_number (other, branch))
          return (KeepPositionFields){ field, other, .score = score - 4 };
      }
  return (KeepPositionFields){ 0 };
}

static KeepPositionFields
match_field (KeepBranch *field, KeepBranch *branch)
{
  KeepKeyForm form;
  KeepLocation location;

  if (is_number (field, branch))
    return match_axes (field, branch);
  if (field->type == KEEP_JSON_ARRAY && field->usual_length >= 2 && field->longest <= 4 &&
      is_number (keep_branch_get_member (field, "0"), branch) &&
      is_number (keep_branch_get_member (field, "1"), branch))
    return (KeepPositionFields){
      keep_branch_get_member (field, "0"),
      keep_branch_get_member (field, "1"),
      field->longest == 3 ? keep_branch_get_member (field, "2") : NULL,
      .score = score_way (field, branch),
    };
  if (field->type == KEEP_JSON_STRING && keep_branch_get_presence (field, branch) >= 0.5 &&
      keep_read_location (keep_branch_get (field, 0)->value, &form, &location) &&
      form.n_numbers >= 2)
    return (KeepPositionFields){ .text = field, .score = score_way (field, branch) };
  return (KeepPositionFields){ 0 };
}

/* Every pair of numbers in the values that could be a position, whatever it is called. */
GArray *
keep_list_position_fields (KeepBranch *branch)
{
  g_autoptr (GPtrArray) fields = keep_branch_list_fields (branch, DEEPEST);
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (KeepPositionFields));

  for (guint i = 0; i < fields->len; i++)
    {
      KeepPositionFields position = match_field (fields->pdata[i], branch);

      if (!is_number (position.z, branch))
        position.z = NULL;
      if (keep_position_fields_are_set (&position))
        g_array_append_val (positions, position);
    }
  return positions;
}

gboolean
keep_find_position_fields (KeepBranch *branch, KeepPositionFields *position)
{
  g_autoptr (GArray) positions = keep_list_position_fields (branch);

  *position = (KeepPositionFields){ 0 };
  for (guint i = 0; i < positions->len; i++)
    if (g_array_index (positions, KeepPositionFields, i).score > position->score)
      *position = g_array_index (positions, KeepPositionFields, i);
  return keep_position_fields_are_set (position);
}

/* The location of each sample of @branch. */
KeepLocation *
keep_position_fields_read (const KeepPositionFields *self, const KeepBranch *branch)
{
  KeepLocation *locations = g_new (KeepLocation, keep_branch_count (branch) + 1);
  g_autofree KeepJson *first =
      keep_branch_align (self->text != NULL ? self->text : self->x, branch);
  g_autofree KeepJson *second = keep_branch_align (self->y, branch);
  g_autofree KeepJson *third = keep_branch_align (self->z, branch);

  for (guint i = 0; i < keep_branch_count (branch); i++)
    {
      KeepLocation *location = &locations[i];
      KeepKeyForm form;

      *location = (KeepLocation){ NAN, NAN, NAN };
      if (self->text != NULL)
        keep_read_location (first[i], &form, location);
      else
        {
          keep_json_get_double (first[i], &location->x);
          keep_json_get_double (second[i], &location->y);
          keep_json_get_double (third[i], &location->z);
        }
    }
  return locations;
}

gboolean
keep_position_fields_contain (const KeepPositionFields *self, const KeepBranch *field)
{
  return field == self->x || field == self->y || field == self->z || field == self->text;
}
