#include "config.h"

#include "random-save.h"

#define CHUNK_SIDE 4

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

const char *const layer_names[] = { "ground", "decor" };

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

const char *
name_form (Form form)
{
  return forms[form].name;
}

char *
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

Save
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

void
clear_save (Save *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->facts);
}

char *
dup_layout (const Save *self)
{
  GString *layout = g_string_new (
      self->has_rooms ? "{'rooms':{'at':'/levels/*','id':'/floor'},'layers':[" : "{'layers':[");

  for (int i = 0; i < MIN (self->n_layers, (int) G_N_ELEMENTS (layer_names)); i++)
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
