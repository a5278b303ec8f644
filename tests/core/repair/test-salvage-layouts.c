/* The promise of repair, over saves in random layouts and random damage: no cell shifts, nothing is
 * invented, and a backup fills in the rest. The model is the list of what was written. */

#include "config.h"

#include "repair/keep-repair-private.h"
#include "support.h"

#define CHUNK_SIDE 4

typedef enum
{
  FORM_ROWS,
  FORM_COLUMNS,
  FORM_WRAPPED_ROWS,
  FORM_FLAT,
  FORM_DIGITS,
  FORM_TEXT_ROWS,
  FORM_RUNS,
  FORM_PAIRS,
  FORM_LISTED,
  FORM_KEYED,
  FORM_RECTANGLES,
  FORM_KEYED_CHUNKS,
  FORM_LISTED_CHUNKS,
  N_FORMS
} Form;

/* The layer's members, with @ for its name and % for the path to its room. */
static const struct
{
  const char *name;
  const char *layer;
} forms[N_FORMS] = {
  { "rows", "'at':'%/@/{y}/{x}'" },
  { "columns", "'at':'%/@/{x}/{y}'" },
  { "wrapped rows", "'at':'%/@/{y}/cells/{x}'" },
  { "flat", "'at':'%/@/{i}','width':'%/width'" },
  { "digits", "'at':'%/@/{i}','width':'%/width'" },
  { "rows of text", "'at':'%/@/{y}/{x}'" },
  { "runs", "'at':'%/@/{i}','tile':'/0','count':'/1','width':'%/width'" },
  { "pairs", "'at':'%/@/*','index':'/0','tile':'/1','width':'%/width'" },
  { "listed cells", "'at':'%/@/*','x':'/x','y':'/y','tile':'/type'" },
  { "keyed cells", "'at':'%/@/{x},{y}'" },
  { "rectangles", "'at':'%/@/*','x':'/x','y':'/y','w':'/w','h':'/h','tile':'/type'" },
  { "keyed chunks", "'chunks':{'at':'%/chunks/{x},{y}','size':[4,4]},'at':'/@/{y}/{x}'" },
  { "listed chunks",
    "'chunks':{'at':'%/chunks/*','x':'/cx','y':'/cy','size':[4,4]},'at':'/@/{i}'" },
};

static const char *const layer_names[] = { "ground", "decor" };

/* A cell or a record, and the bytes that it took. */
typedef struct
{
  char *name;
  char *value;
  gsize start;
  gsize end;
} Fact;

typedef struct
{
  GRand *random;
  Form form;
  int width;
  int height;
  int n_layers;
  int spacing;   /* none, after commas, or indented */
  int tile_type; /* digits, any numbers, or texts */
  gboolean has_object_cells;
  gboolean states_height;
  gboolean has_rooms;

  GString *text;
  int depth;
  gboolean is_noted; /* the room being written is the one that is compared */
  GArray *facts;
  guint n_records;
} Save;

static void
begin_item (Save *self, const char *key)
{
  gboolean is_first = strchr ("[{", self->text->str[self->text->len - 1]) != NULL;

  g_string_append (self->text, is_first ? "" : ",");
  if (self->spacing == 2)
    g_string_append_printf (self->text, "\n%*s", 2 * self->depth, "");
  else if (self->spacing == 1 && !is_first)
    g_string_append_c (self->text, ' ');
  if (key != NULL)
    g_string_append_printf (self->text, "\"%s\":%s", key, self->spacing > 0 ? " " : "");
}

static void
open_item (Save *self, const char *key, char opener)
{
  begin_item (self, key);
  g_string_append_c (self->text, opener);
  self->depth++;
}

static void
close_item (Save *self, char closer)
{
  self->depth--;
  if (self->spacing == 2)
    g_string_append_printf (self->text, "\n%*s", 2 * self->depth, "");
  g_string_append_c (self->text, closer);
}

static void
add_number (Save *self, const char *key, int number)
{
  begin_item (self, key);
  g_string_append_printf (self->text, "%d", number);
}

static char *
name_cell (int layer, int x, int y)
{
  return g_strdup_printf ("%s %d,%d", layer_names[layer], x, y);
}

/* Takes @name. */
static void
note (Save *self, char *name, const char *value, gsize start)
{
  if (self->is_noted)
    g_array_append_vals (self->facts, &(Fact){ name, g_strdup (value), start, self->text->len }, 1);
  else
    g_free (name);
}

/* No tile is 0 or "air", which is what stands in a lost cell. */
static char *
make_tile (Save *self)
{
  static const char *const texts[] = { "ice", "dirt", "stone", "obsidian", "cobblestone" };

  if (self->tile_type == 2)
    return g_strdup_printf ("\"%s\"",
                            texts[g_rand_int_range (self->random, 0, G_N_ELEMENTS (texts))]);
  return g_strdup_printf (
      "%d", g_rand_int_range (
                self->random, 1,
                self->tile_type == 1 && g_rand_int_range (self->random, 0, 8) == 0 ? 300 : 10));
}

/* Writes the cell at @x, @y and perhaps more to its right, and is how many. */
static int
add_cell (Save *self, int layer, int x, int y, int most)
{
  g_autofree char *tile = make_tile (self);
  g_autofree char *key = g_strdup_printf ("%d,%d", x, y);
  gboolean is_character = self->form == FORM_DIGITS || self->form == FORM_TEXT_ROWS;
  int count = self->form == FORM_RUNS || self->form == FORM_RECTANGLES
                  ? g_rand_int_range (self->random, 1, MIN (most, 4) + 1)
                  : 1;
  gsize start = self->text->len;

  if (!is_character)
    begin_item (self, self->form == FORM_KEYED ? key : NULL);
  if (self->form == FORM_RUNS)
    g_string_append_printf (self->text, "[%s,%d]", tile, count);
  else if (self->form == FORM_PAIRS)
    g_string_append_printf (self->text, "[%d,%s]", y * self->width + x, tile);
  else if (self->form == FORM_LISTED)
    g_string_append_printf (self->text, "{\"x\":%d,\"y\":%d,\"type\":%s}", x, y, tile);
  else if (self->form == FORM_RECTANGLES)
    g_string_append_printf (self->text, "{\"x\":%d,\"y\":%d,\"w\":%d,\"h\":1,\"type\":%s}", x, y,
                            count, tile);
  else if (self->has_object_cells)
    g_string_append_printf (self->text, "{\"type\":%s,\"wear\":%d}", tile,
                            g_rand_int_range (self->random, 0, 20));
  else
    g_string_append (self->text, tile);
  for (int i = 0; i < count; i++)
    note (self, name_cell (layer, x + i, y), tile, start);
  return count;
}

static void
add_rows (Save *self, int layer, KeepRect cells, Form form)
{
  gboolean has_rows = form == FORM_ROWS || form == FORM_COLUMNS || form == FORM_WRAPPED_ROWS ||
                      form == FORM_TEXT_ROWS;
  gboolean in_columns = form == FORM_COLUMNS;
  char opener = (char) (form == FORM_DIGITS ? '"' : '[');

  open_item (self, layer_names[layer], (char) (form == FORM_KEYED ? '{' : opener));
  for (int line = 0; line < (in_columns ? cells.width : cells.height); line++)
    {
      int length = (int) (in_columns ? cells.height : cells.width);

      if (form == FORM_WRAPPED_ROWS)
        open_item (self, NULL, '{');
      if (has_rows)
        open_item (self, form == FORM_WRAPPED_ROWS ? "cells" : NULL,
                   (char) (form == FORM_TEXT_ROWS ? '"' : '['));
      for (int i = 0; i < length;)
        i += add_cell (self, layer, (int) cells.x + (in_columns ? line : i),
                       (int) cells.y + (in_columns ? i : line), length - i);
      if (form == FORM_TEXT_ROWS)
        g_string_append_c (self->text, '"');
      self->depth -= form == FORM_TEXT_ROWS;
      if (has_rows && form != FORM_TEXT_ROWS)
        close_item (self, ']');
      if (form == FORM_WRAPPED_ROWS)
        close_item (self, '}');
    }
  self->depth -= form == FORM_DIGITS;
  if (form == FORM_DIGITS)
    g_string_append_c (self->text, '"');
  else
    close_item (self, (char) (form == FORM_KEYED ? '}' : ']'));
}

static void
add_chunks (Save *self)
{
  gboolean is_keyed = self->form == FORM_KEYED_CHUNKS;

  open_item (self, "chunks", (char) (is_keyed ? '{' : '['));
  for (int y = 0; y < self->height; y += CHUNK_SIDE)
    for (int x = 0; x < self->width; x += CHUNK_SIDE)
      {
        g_autofree char *key = g_strdup_printf ("%d,%d", x / CHUNK_SIDE, y / CHUNK_SIDE);

        open_item (self, is_keyed ? key : NULL, '{');
        if (!is_keyed)
          {
            add_number (self, "cx", x / CHUNK_SIDE);
            add_number (self, "cy", y / CHUNK_SIDE);
          }
        for (int layer = 0; layer < self->n_layers; layer++)
          add_rows (self, layer, (KeepRect){ x, y, CHUNK_SIDE, CHUNK_SIDE },
                    is_keyed ? FORM_ROWS : FORM_FLAT);
        close_item (self, '}');
      }
  close_item (self, (char) (is_keyed ? '}' : ']'));
}

static void
add_mobs (Save *self)
{
  open_item (self, "mobs", '[');
  for (int n = g_rand_int_range (self->random, 2, 9); n > 0; n--)
    {
      guint serial = ++self->n_records;
      g_autofree char *mob = g_strdelimit (
          g_strdup_printf ("{'id':'m%u','pos':{'x':%u,'y':2},'bag':[{'item':'gem%u','count':3}]}",
                           serial, serial % 5, serial),
          "'", '"');
      gsize start = self->text->len;

      begin_item (self, NULL);
      g_string_append (self->text, mob);
      note (self, g_strdup (mob), "", start);
    }
  close_item (self, ']');
}

static void
add_room (Save *self, gboolean mobs_first)
{
  add_number (self, "width", self->width);
  if (self->states_height)
    add_number (self, "height", self->height);
  if (mobs_first)
    add_mobs (self);
  if (self->form >= FORM_KEYED_CHUNKS)
    add_chunks (self);
  for (int layer = 0; self->form < FORM_KEYED_CHUNKS && layer < self->n_layers; layer++)
    add_rows (self, layer, (KeepRect){ 0, 0, self->width, self->height }, self->form);
  if (!mobs_first)
    add_mobs (self);
}

static void
clear_fact (gpointer data)
{
  g_free (((Fact *) data)->name);
  g_free (((Fact *) data)->value);
}

static Save
make_save (GRand *random, Form form)
{
  gboolean is_text = form == FORM_DIGITS || form == FORM_TEXT_ROWS;
  Save self = { random,
                form,
                .text = g_string_new ("{"),
                .depth = 1,
                .is_noted = TRUE,
                .facts = g_array_new (FALSE, FALSE, sizeof (Fact)) };
  gboolean mobs_first = g_rand_boolean (random);

  self.width = g_rand_int_range (random, 8, 24);
  self.height = g_rand_int_range (random, 8, 24);
  self.n_layers = g_rand_int_range (random, 1, 3);
  self.spacing = g_rand_int_range (random, 0, 3);
  self.tile_type = is_text ? 0 : g_rand_int_range (random, 0, 3);
  self.has_object_cells = !is_text && g_rand_int_range (random, 0, 4) == 0 &&
                          strstr (forms[form].layer, "'tile'") == NULL;
  self.states_height = g_rand_int_range (random, 0, 3) > 0;
  self.has_rooms = g_rand_int_range (random, 0, 6) == 0;
  g_array_set_clear_func (self.facts, clear_fact);

  add_number (&self, "worldSeed", 77);
  if (self.has_rooms)
    open_item (&self, "levels", '[');
  for (int room = 0; room < (self.has_rooms ? 3 : 1); room++)
    {
      self.is_noted = room == (self.has_rooms ? 1 : 0);
      if (self.has_rooms)
        {
          open_item (&self, NULL, '{');
          add_number (&self, "floor", room);
        }
      add_room (&self, mobs_first);
      if (self.has_rooms)
        close_item (&self, '}');
    }
  if (self.has_rooms)
    close_item (&self, ']');
  add_number (&self, "day", 12);
  close_item (&self, '}');
  return self;
}

static void
clear_save (Save *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->facts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Save, clear_save)

static char *
dup_layout (const Save *self)
{
  GString *layout = g_string_new (
      self->has_rooms ? "{'rooms':{'at':'/levels/*','id':'/floor'},'layers':[" : "{'layers':[");

  for (int i = 0; i < self->n_layers; i++)
    {
      g_string_append_printf (layout, "%s{'id':'@',%s,'empty':%s%s}", i > 0 ? "," : "",
                              forms[self->form].layer, self->tile_type == 2 ? "'air'" : "0",
                              self->has_object_cells ? ",'tile':'/type'" : "");
      g_string_replace (layout, "@", layer_names[i], 0);
    }
  g_string_append (
      layout, "],'records':[{'kind':'mobs','at':'%/mobs/*','id':'/id','x':'/pos/x','y':'/pos/y',"
              "'inventory':{'at':'/bag','item':'/item','count':'/count'}}]}");
  g_string_replace (layout, "%", self->has_rooms ? "{room}" : "", 0);
  return g_strdelimit (g_string_free (layout, FALSE), "'", '"');
}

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
  g_test_fail_printf ("%s, %s: %s; see %s", forms[self->save.form].name, what, name, path);
  g_test_message ("%s, %s: %s; see %s", forms[self->save.form].name, what, name, path);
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
      g_test_message ("%s, %s: %.1f%%", what, forms[form].name,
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
test_one_damaged_stretch (void)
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
  add_test ("/salvage-layouts/one-damaged-stretch", test_one_damaged_stretch);
  add_test ("/salvage-layouts/several-damages-shift-nothing", test_several_damages_shift_nothing);
  add_test ("/salvage-layouts/a-backup-fills-in-the-rest", test_a_backup_fills_in_the_rest);
  add_test ("/salvage-layouts/a-guessed-layout-shifts-nothing",
            test_a_guessed_layout_shifts_nothing);
  return g_test_run ();
}
