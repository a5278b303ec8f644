#include "config.h"

#include "journal/keep-value-rollback-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  KeepLeftFieldFunc func;
  gpointer user_data;
} Listener;

static char *
roll_back (const Listener *self, const char *pointer, KeepJson present, const GArray *changes);

static char *
dup_span (KeepJson value)
{
  return g_strndup (value.text, value.length);
}

/* The changes that count, from the first that is chosen. */
static GArray *
list_turns (const GArray *changes)
{
  GArray *turns = g_array_new (FALSE, FALSE, sizeof (KeepTurn));
  guint first = 0;

  for (guint i = 0; i < changes->len; i++)
    {
      const KeepValueChange *change = &g_array_index (changes, KeepValueChange, i);
      KeepTurn turn = { change->maker, .texts = change->sides };

      if (keep_json_same_text (change->sides[KEEP_BEFORE], change->sides[KEEP_AFTER]))
        continue;
      for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
        turn.values[side] = keep_json_digest (change->sides[side], NULL);
      if (turn.values[KEEP_BEFORE] != turn.values[KEEP_AFTER])
        g_array_append_val (turns, turn);
    }
  g_array_set_size (turns, keep_turns_drop_cancelled ((KeepTurn *) turns->data, turns->len));
  while (first < turns->len && !g_array_index (turns, KeepTurn, first).maker->is_chosen)
    first++;
  return first > 0 ? g_array_remove_range (turns, 0, first) : turns;
}

static gboolean
is_position (KeepJson value)
{
  return keep_json_member (value, "x").text != NULL && keep_json_member (value, "y").text != NULL &&
         keep_json_count (value) <= 3;
}

/* Whether a change kept the thing, and changed only its fields. Those of two things are never
 * mixed, and neither are the coordinates of two places. */
static gboolean
keeps_shape (const KeepJson sides[2], gboolean is_root)
{
  static const char *const names[] = { "id", "item" };
  KeepJsonType type = keep_json_get_kind (sides[KEEP_BEFORE]);

  if (type < KEEP_JSON_ARRAY || type != keep_json_get_kind (sides[KEEP_AFTER]))
    return FALSE;
  if (type == KEEP_JSON_ARRAY)
    return keep_json_count (sides[KEEP_BEFORE]) == keep_json_count (sides[KEEP_AFTER]);
  for (gsize i = 0; !is_root && i < G_N_ELEMENTS (names); i++)
    if (!keep_json_means_same (KEEP_JSON_NONE, keep_json_member (sides[KEEP_BEFORE], names[i]),
                               keep_json_member (sides[KEEP_AFTER], names[i])))
      return FALSE;
  return is_root || !is_position (sides[KEEP_BEFORE]);
}

/* The members or elements that the chosen turns changed, each as a pointer of one step. NULL if the
 * value cannot be taken apart. */
static GPtrArray *
list_fields (const KeepTurn *turns, guint n, gboolean is_root)
{
  g_autoptr (GPtrArray) fields = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < n; i++)
    {
      g_auto (KeepPatch) patch = { 0 };

      if (!keeps_shape (turns[i].texts, is_root))
        return NULL;
      if (!turns[i].maker->is_chosen)
        continue;
      patch = keep_patch_make (turns[i].texts[KEEP_BEFORE], turns[i].texts[KEEP_AFTER]);
      for (guint j = 0; j < patch.steps->len; j++)
        {
          const char *pointer = g_array_index (patch.steps, KeepPatchStep, j).pointer;
          g_autofree char *field = NULL;

          if (*pointer == '\0')
            return NULL;
          field = g_strndup (pointer, 1 + strcspn (pointer + 1, "/"));
          if (g_hash_table_contains (seen, field))
            continue;
          g_hash_table_add (seen, field);
          g_ptr_array_add (fields, g_steal_pointer (&field));
        }
    }
  return g_steal_pointer (&fields);
}

static GArray *
narrow (const KeepTurn *turns, guint n, const char *field)
{
  GArray *changes = g_array_sized_new (FALSE, FALSE, sizeof (KeepValueChange), n);

  for (guint i = 0; i < n; i++)
    {
      KeepValueChange change = { turns[i].maker,
                                 { keep_json_lookup (turns[i].texts[KEEP_BEFORE], field),
                                   keep_json_lookup (turns[i].texts[KEEP_AFTER], field) } };

      g_array_append_val (changes, change);
    }
  return changes;
}

/* NULL if the value cannot be taken apart. */
static char *
roll_back_fields (
    const Listener *self, const char *pointer, KeepJson present, const KeepTurn *turns, guint n)
{
  g_autoptr (GPtrArray) fields = list_fields (turns, n, *pointer == '\0');
  char *text = fields != NULL ? dup_span (present) : NULL;

  for (guint i = 0; text != NULL && i < fields->len; i++)
    {
      const char *field = fields->pdata[i];
      g_autofree char *inner = g_strconcat (pointer, field, NULL);
      g_autoptr (GArray) changes = narrow (turns, n, field);
      KeepJson old = keep_json_lookup (keep_json_wrap (text), field);
      g_autofree char *value = roll_back (self, inner, old, changes);
      g_autofree char *whole = NULL;

      if (keep_json_same_text (old, keep_json_wrap (value)))
        continue;
      whole = text;
      text = value != NULL ? keep_json_set (keep_json_wrap (whole), field, value, NULL)
                           : keep_json_remove (keep_json_wrap (whole), field, NULL);
    }
  return text;
}

static char *
roll_back (const Listener *self, const char *pointer, KeepJson present, const GArray *changes)
{
  g_autoptr (GArray) list = list_turns (changes);
  const KeepTurn *turns = (const KeepTurn *) list->data;
  guint n = list->len;
  guint n_chosen = 0;
  KeepVerdict verdict;
  char *text;

  if (n == 0)
    return dup_span (present);
  while (n_chosen < n && turns[n_chosen].maker->is_chosen)
    n_chosen++;
  if (n_chosen == n)
    return dup_span (turns[0].texts[KEEP_BEFORE]);
  text = roll_back_fields (self, pointer, present, turns, n);
  if (text != NULL)
    return text;
  verdict = keep_turns_judge (turns, n);
  if (verdict.first == n)
    {
      self->func (pointer, verdict.later, self->user_data);
      return dup_span (present);
    }
  /* What comes back whole may have fields that were changed earlier. */
  present = turns[verdict.first].texts[KEEP_BEFORE];
  text = roll_back_fields (self, pointer, present, turns, verdict.first);
  return text != NULL ? text : dup_span (present);
}

/* @changes, of KeepValueChange with the oldest first, led to @present. Returns the value without
 * the chosen ones, which is NULL if it is then absent. */
char *
keep_value_roll_back (KeepJson present,
                      const GArray *changes,
                      KeepLeftFieldFunc func,
                      gpointer user_data)
{
  return roll_back (&(Listener){ func, user_data }, "", present, changes);
}
