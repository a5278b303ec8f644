/* The promise of repair, over saves in random layouts and random damage: no cell shifts, nothing is
 * invented, and a backup fills in the rest. The model is the list of what was written. */

#include "config.h"

#include "random-save.h"
#include "repair/keep-repair-private.h"
#include "repair/keep-repair-text-private.h"
#include "support.h"

typedef struct
{
  GHashTable *facts;
  int layer;
} Reading;

static void
on_cell (gint32 x, gint32 y, KeepTile tile, gpointer user_data)
{
  Reading *self = user_data;
  GString *value = g_string_new (NULL);

  keep_tile_append_json (value, tile);
  g_hash_table_insert (self->facts, name_cell (self->layer, x, y), g_string_free (value, FALSE));
}

/* The cells and records of a repaired text; none if what the layout needs is lost. */
static GHashTable *
read_facts (const Save *save, KeepRepair *repair, const char *layout)
{
  GHashTable *facts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (KeepProfile) profile =
      keep_profile_new_with_layout (builtin_profile (), layout, KEEP_LAYOUT_SAVED, NULL);
  g_autoptr (GBytes) text =
      repair->room != NULL ? keep_snapshot_dup_text (repair->room->snapshot, NULL, NULL) : NULL;
  g_autoptr (KeepSource) source =
      text != NULL
          ? keep_decode_room (text, "a.json",
                              &(KeepReading){ profile, save->has_rooms ? "1" : NULL }, NULL, NULL)
          : NULL;
  g_autoptr (KeepRoom) room = source != NULL ? keep_room_new_for_source (source, profile) : NULL;
  g_autoptr (GPtrArray) mobs = NULL;
  KeepKind kind;

  /* Without its id, a room goes by its index, and so may be another. */
  if (room == NULL || (save->has_rooms && keep_text_has (keep_bytes_get_span (text), "\"floor\"") &&
                       !keep_text_has (keep_bytes_get_span (text),
                                       save->spacing > 0 ? "\"floor\": 1" : "\"floor\":1")))
    return facts;
  for (int i = 0; i < save->n_layers; i++)
    keep_snapshot_foreach_edit (room->snapshot,
                                i == 0 ? KEEP_MAIN_LAYER : keep_layer_from_id (layer_names[i]),
                                KEEP_RECT_EVERYWHERE, on_cell, &(Reading){ facts, i }, NULL);
  keep_profile_find_kind (room->snapshot->profile, "mobs", &kind);
  mobs = keep_snapshot_list_records (room->snapshot, kind, NULL);
  for (guint i = 0; i < mobs->len; i++)
    g_hash_table_insert (facts, keep_json_dup_strict (keep_record_get_json (mobs->pdata[i])),
                         g_strdup (""));
  return facts;
}

typedef enum
{
  DAMAGE_CUT,
  DAMAGE_NULS,
  DAMAGE_NOISE,
  N_DAMAGES
} Damage;

typedef struct
{
  guint spared; /* facts that lie wholly outside the damage */
  guint recovered;
} Tally;

typedef struct
{
  Save save;
  char *layout;
  GString *damaged;
  GArray *spans; /* a start and an end for each damage */
  guint32 seed;
} Trial;

static void
add_damage (Trial *self, Damage kind)
{
  GRand *random = self->save.random;
  GString *text = self->damaged;
  gsize start = g_rand_int_range (random, 1, (gint32) MAX (text->len, 2));
  gsize end = start + (kind == DAMAGE_NOISE ? 16 : 1) +
              g_rand_int_range (random, 0, 4 << g_rand_int_range (random, 0, 9));

  if (kind == DAMAGE_CUT)
    g_string_truncate (text, start);
  for (gsize i = start; i < MIN (end, text->len); i++)
    text->str[i] = (char) (kind == DAMAGE_NOISE ? g_rand_int (random) : 0);
  g_array_append_vals (self->spans, (gsize[]){ start, kind == DAMAGE_CUT ? G_MAXSIZE : end }, 2);
}

static Trial
start_trial (guint32 seed)
{
  Trial self = { make_save (g_rand_new_with_seed (seed), seed % N_FORMS), .seed = seed,
                 .spans = g_array_new (FALSE, FALSE, sizeof (gsize)) };

  self.layout = dup_layout (&self.save);
  self.damaged = g_string_new (self.save.text->str);
  return self;
}

static void
clear_trial (Trial *self)
{
  g_rand_free (self->save.random);
  clear_save (&self->save);
  g_free (self->layout);
  g_string_free (self->damaged, TRUE);
  g_array_unref (self->spans);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trial, clear_trial)

static void
fail_on (const Trial *self, const char *what, const char *name)
{
  g_autofree char *path = g_strdup_printf ("salvage-failure-%u.json", self->seed);
  g_autofree char *profile = g_strdup_printf ("salvage-failure-%u.profile", self->seed);
  g_autofree char *text = g_strdup_printf ("{\"layout\":%s}", self->layout);

  g_file_set_contents (path, self->damaged->str, (gssize) self->damaged->len, NULL);
  g_file_set_contents (profile, text, -1, NULL);
  g_test_fail_printf ("%s, %s: %s; see %s", name_form (self->save.form), what, name, path);
}

static KeepRepair *
repair (const Trial *self, gboolean has_layout, const KeepRepairChoices *choices)
{
  g_autofree char *text = g_strdup_printf ("{\"layout\":%s}", self->layout);
  g_autoptr (KeepProfile) profile =
      has_layout ? load_profile (text) : g_object_ref (builtin_profile ());
  KeepRepair *result = keep_repair_allocate ("save.json", profile, choices, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (self->damaged->str, self->damaged->len);

  if (choices->from != NULL)
    g_ptr_array_add (result->backups, keep_backup_new (choices->from, "save.json"));
  assert_ok (keep_repair_salvage (result, bytes, &error));
  return result;
}

static gboolean
is_spared (const Trial *self, const Fact *fact)
{
  for (guint i = 0; i < self->spans->len; i += 2)
    if (fact->end > g_array_index (self->spans, gsize, i) &&
        fact->start < g_array_index (self->spans, gsize, i + 1))
      return FALSE;
  return TRUE;
}

static gboolean
is_stand_in (gpointer name, gpointer value, gpointer unused)
{
  return g_str_equal (value, "0") || g_str_equal (value, "\"air\"") || g_str_equal (value, "\"\"");
}

/* With @counts_all, the tally counts also what the damage took. */
static void
compare (const Trial *self, KeepRepair *result, gboolean counts_all, Tally *tally)
{
  g_autoptr (GHashTable) found = read_facts (&self->save, result, self->layout);
  g_autofree const char **left = NULL;
  KeepJson still_json;

  /* Noise that stays within one text is a bad byte, which is kept and reported. */
  for (guint i = 0; i < result->notes->len; i++)
    if (((KeepRepairNote *) result->notes->pdata[i])->choice == KEEP_CHOICE_ENCODING)
      return;
  if (keep_json_parse (self->damaged->str, (gssize) self->damaged->len, &still_json, NULL))
    return;
  g_hash_table_foreach_remove (found, is_stand_in, NULL);
  for (guint i = 0; i < self->save.facts->len; i++)
    {
      const Fact *fact = &g_array_index (self->save.facts, Fact, i);
      const char *value = g_hash_table_lookup (found, fact->name);

      if (value != NULL && !g_str_equal (value, fact->value))
        {
          fail_on (self, "a cell that has shifted", fact->name);
          return;
        }
      tally->spared += counts_all || is_spared (self, fact);
      tally->recovered += (counts_all || is_spared (self, fact)) && value != NULL;
      g_hash_table_remove (found, fact->name);
    }
  left = (const char **) g_hash_table_get_keys_as_array (found, NULL);
  if (left[0] != NULL)
    fail_on (self, "something invented", left[0]);
  if (keep_repair_is_settled (result))
    fail_on (self, "a loss that was not reported", "");
}

static guint32
count_trials (guint32 for_each_form)
{
  return N_FORMS * for_each_form * (g_test_thorough () ? 10 : 1);
}

static void
assert_recovered (const Tally tallies[N_FORMS], const char *what, double least)
{
  Tally all = { 0 };

  for (Form form = 0; form < N_FORMS; form++)
    {
      g_test_message ("%s, %s: %.1f%%", what, name_form (form),
                      100.0 * tallies[form].recovered / tallies[form].spared);
      all.spared += tallies[form].spared;
      all.recovered += tallies[form].recovered;
    }
  g_test_message ("%s, all forms: %.2f%% of %u", what, 100.0 * all.recovered / all.spared,
                  all.spared);
  if (all.recovered < least * all.spared)
    g_test_fail_printf ("%s: less than %.0f%% came back", what, 100 * least);
}

static void
test_one_damaged_range (void)
{
  static const char *const names[] = { "cut", "NULs", "noise" };

  for (Damage kind = 0; kind < N_DAMAGES; kind++)
    {
      Tally tallies[N_FORMS] = { 0 };

      for (guint32 seed = 0; seed < count_trials (20); seed++)
        {
          g_auto (Trial) trial = start_trial (100000 * N_FORMS * kind + seed);
          g_autoptr (KeepRepair) result = NULL;

          add_damage (&trial, kind);
          result = repair (&trial, TRUE, &(KeepRepairChoices){ 0 });
          compare (&trial, result, FALSE, &tallies[trial.save.form]);
        }
      assert_recovered (tallies, names[kind], kind == DAMAGE_CUT ? 0.99 : 0.9);
    }
}

static void
test_several_damages_shift_nothing (void)
{
  Tally tallies[N_FORMS] = { 0 };

  for (guint32 seed = 0; seed < count_trials (20); seed++)
    {
      g_auto (Trial) trial = start_trial (300000 * N_FORMS + seed);
      g_autoptr (KeepRepair) result = NULL;

      for (int i = g_rand_int_range (trial.save.random, 2, 5); i > 0; i--)
        add_damage (&trial, g_rand_int_range (trial.save.random, i > 1, N_DAMAGES));
      result = repair (&trial, TRUE, &(KeepRepairChoices){ 0 });
      compare (&trial, result, FALSE, &tallies[trial.save.form]);
    }
  assert_recovered (tallies, "several", 0.7);
}

static void
test_a_backup_fills_in_the_rest (void)
{
  static const char *everything[] = { "all", NULL };
  Tally tallies[N_FORMS] = { 0 };

  for (guint32 seed = 0; seed < count_trials (15); seed++)
    {
      g_auto (Trial) trial = start_trial (400000 * N_FORMS + seed);
      const char *copy = write_scratch ("save.json.bak", trial.save.text->str);
      g_autoptr (KeepRepair) result = NULL;

      add_damage (&trial, seed / N_FORMS % N_DAMAGES);
      result = repair (&trial, TRUE, &(KeepRepairChoices){ (char *) copy, (GStrv) everything });
      compare (&trial, result, TRUE, &tallies[trial.save.form]);
    }
  assert_recovered (tallies, "filled", 0.99);
}

/* A guess cannot know of a second grid whose name is lost. */
static void
test_a_guessed_layout_shifts_nothing (void)
{
  Tally tallies[N_FORMS] = { 0 };

  for (guint32 seed = 0; seed < count_trials (30); seed++)
    {
      g_auto (Trial) trial = start_trial (500000 * N_FORMS + seed);
      g_autoptr (KeepRepair) result = NULL;

      if (trial.save.n_layers > 1 || trial.save.has_rooms)
        continue;
      add_damage (&trial, seed / N_FORMS % N_DAMAGES);
      result = repair (&trial, FALSE, &(KeepRepairChoices){ 0 });
      compare (&trial, result, FALSE, &tallies[trial.save.form]);
    }
  assert_recovered (tallies, "guessed", 0.8);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/salvage-layouts/one-damaged-range", test_one_damaged_range);
  add_test ("/salvage-layouts/several-damages-shift-nothing", test_several_damages_shift_nothing);
  add_test ("/salvage-layouts/a-backup-fills-in-the-rest", test_a_backup_fills_in_the_rest);
  add_test ("/salvage-layouts/a-guessed-layout-shifts-nothing",
            test_a_guessed_layout_shifts_nothing);
  return g_test_run ();
}
