/* Clusters and names in views from afar, and the colours of a comparison. */

#include "config.h"

#include <math.h>

#include "render/keep-render-private.h"
#include "support.h"

/* Records lie in a few heaps, some tight and some loose, within 300 tiles of the origin. */
static KeepRoom *
make_crowded_room (GRand *rand, guint n_entities, guint n_players)
{
  static const char *const lists[] = { "entities", "players", "areas" };
  const guint counts[] = { n_entities, n_players, 6 };
  g_autoptr (GString) text = g_string_new ("{'seed':1");

  for (gsize list = 0; list < G_N_ELEMENTS (lists); list++)
    {
      g_string_append_printf (text, ",'%s':[", lists[list]);
      for (guint i = 0; i < counts[list]; i++)
        {
          int heap = g_rand_int_range (rand, 0, 5);
          int spread = 2 + heap * heap * 9;
          int x = heap * 37 - 70 + g_rand_int_range (rand, -spread, spread);
          int y = heap * 23 - 50 + g_rand_int_range (rand, -spread, spread);

          g_string_append_printf (text, "%s{'id':'%u','name':'%.*s',", i > 0 ? "," : "", i,
                                  g_rand_int_range (rand, 1, 26), "Wilhelmina Wolkenbruch III");
          if (list < 2)
            g_string_append_printf (text, "'pos':{'x':%d,'y':%d}}", 32 * x + 7, 32 * y + 20);
          else
            g_string_append_printf (text, "'origin':{'x':%d,'y':%d},'size':{'w':60,'h':40}}", x, y);
        }
      g_string_append_c (text, ']');
    }
  return load_room (g_string_append_c (text, '}')->str);
}

/* Returns the labels that are shown. */
static GArray *
draw_labels (KeepRoom *room, KeepView view)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1, 1);
  cairo_t *cr = cairo_create (surface);
  KeepDrawing drawing = { keep_room_get_snapshot (room), &view, &KEEP_WHOLE_PLANE };
  g_autoptr (KeepRecordQueue) records = keep_record_queue_new (&drawing, NULL);
  GArray *labels = g_array_ref (keep_record_queue_draw_top (records, cr));

  keep_draw_labels (labels, &view, cr);
  for (guint i = labels->len; i-- > 0;)
    if (!g_array_index (labels, KeepLabel, i).is_shown)
      g_array_remove_index (labels, i);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return labels;
}

static gboolean
overlap (KeepBox a, KeepBox b)
{
  return fmax (a.x, b.x) < fmin (a.x + a.width, b.x + b.width) &&
         fmax (a.y, b.y) < fmin (a.y + a.height, b.y + b.height);
}

static gboolean
has_label (GArray *labels, const KeepLabel *label)
{
  for (guint i = 0; i < labels->len; i++)
    if (g_array_index (labels, KeepLabel, i).box.x == label->box.x &&
        g_array_index (labels, KeepLabel, i).box.y == label->box.y)
      return g_str_equal (g_array_index (labels, KeepLabel, i).text, label->text);
  return FALSE;
}

static void
check_view (KeepRoom *room, KeepView view, GRand *rand)
{
  g_autoptr (GArray) labels = draw_labels (room, view);
  KeepView piece = {
    view.scale,  g_rand_int_range (rand, -300, 100), g_rand_int_range (rand, -300, 100), 200, 200,
    view.density
  };
  KeepBox seen = { (double) piece.x / view.density, (double) piece.y / view.density,
                   200 / view.density, 200 / view.density };
  g_autoptr (GArray) pieces = draw_labels (room, piece);

  g_assert_cmpuint (labels->len, >, 0);
  for (guint i = 0; i < labels->len; i++)
    {
      const KeepLabel *label = &g_array_index (labels, KeepLabel, i);

      for (guint j = 0; j < i; j++)
        g_assert_false (overlap (label->box, g_array_index (labels, KeepLabel, j).box));
      g_assert_true (!overlap (label->box, seen) || has_label (pieces, label));
    }
  for (guint i = 0; i < pieces->len; i++)
    g_assert_true (has_label (labels, &g_array_index (pieces, KeepLabel, i)));
}

/* A piece of a picture must also have just the labels that the whole has there. */
static void
test_labels_never_overlap (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);

  for (int round = 0; round < 12; round++)
    {
      g_autoptr (KeepRoom) room = make_crowded_room (rand, g_rand_int_range (rand, 0, 1500),
                                                     g_rand_int_range (rand, 5, 90));

      for (int i = 0; i < 6; i++)
        {
          double density = 1 + i % 2;
          double scale = density * exp2 (g_rand_double_range (rand, -4, 3.5));

          check_view (room, (KeepView){ scale, -900, -900, 1800, 1800, density }, rand);
        }
    }
}

static void
test_every_record_is_drawn_or_counted (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (17);

  for (int round = 0; round < 12; round++)
    {
      guint n_entities = g_rand_int_range (rand, 0, 900);
      guint n_players = g_rand_int_range (rand, 1, 40);
      g_autoptr (KeepRoom) room = make_crowded_room (rand, n_entities, n_players);
      KeepView view = { g_rand_double_range (rand, 0.3, 2.9), -1000, -1000, 2000, 2000, 1 };
      g_autoptr (GArray) labels = draw_labels (room, view);
      g_autoptr (GArray) loose =
          keep_find_drawn_records (keep_room_get_snapshot (room), &view, NULL, NULL);
      guint n_counted = 0;
      guint n_named = 0;

      for (guint i = 0; i < loose->len; i++)
        n_counted += keep_record_get_kind (g_array_index (loose, KeepPlaced, i).record) ==
                     KEEP_KIND_ENTITIES;
      for (guint i = 0; i < labels->len; i++)
        {
          const KeepLabel *label = &g_array_index (labels, KeepLabel, i);
          const char *more = strchr (label->text, '+');

          if (label->style == KEEP_LABEL_COUNT)
            n_counted += g_ascii_strtoull (label->text, NULL, 10);
          else if (label->style == KEEP_LABEL_NAME)
            n_named += 1 + (more != NULL ? g_ascii_strtoull (more + 1, NULL, 10) : 0);
        }
      g_assert_cmpuint (n_counted, ==, n_entities);
      g_assert_cmpuint (n_named, ==, n_players);
    }
}

/* How far apart two colours are for an eye that @matrix, in linear light, stands for. */
static double
measure_distance (guint32 a, guint32 b, const double matrix[3][3])
{
  double sum = 0;

  for (int row = 0; row < 3; row++)
    {
      double seen[2] = { 0, 0 };

      for (int column = 0; column < 3; column++)
        {
          seen[0] += matrix[row][column] * pow (((a >> (16 - 8 * column)) & 255) / 255.0, 2.2);
          seen[1] += matrix[row][column] * pow (((b >> (16 - 8 * column)) & 255) / 255.0, 2.2);
        }
      sum += pow (pow (CLAMP (seen[0], 0, 1), 1 / 2.2) - pow (CLAMP (seen[1], 0, 1), 1 / 2.2), 2);
    }
  return sqrt (sum);
}

/* The matrices are the usual approximations of full sight, protanopia, deuteranopia and tritanopia.
 */
static void
test_changes_differ_for_every_eye (void)
{
  static const double eyes[][3][3] = {
    { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
    { { 0.15, 1.05, -0.2 }, { 0.11, 0.79, 0.1 }, { 0, -0.05, 1.05 } },
    { { 0.37, 0.86, -0.23 }, { 0.28, 0.67, 0.05 }, { -0.01, 0.04, 0.97 } },
    { { 1.26, -0.08, -0.18 }, { -0.08, 0.93, 0.15 }, { 0, 0.69, 0.31 } },
  };
  const guint32 selection = 0xffd933;

  for (gsize eye = 0; eye < G_N_ELEMENTS (eyes); eye++)
    for (KeepDiffAction a = 0; a < KEEP_N_DIFF_ACTIONS; a++)
      for (KeepDiffAction b = 0; b <= a; b++)
        g_assert_cmpfloat (measure_distance (keep_diff_action_get_color (a),
                                             a == b ? selection : keep_diff_action_get_color (b),
                                             eyes[eye]),
                           >, 0.25);
}

static guint32
render_pixel (KeepRoom *room, KeepShowFlags flags, int x, int y)
{
  KeepView view = { 32, 0, 0, 400, 400, 1, flags };
  cairo_surface_t *surface = keep_render (keep_room_get_snapshot (room), &view, NULL, NULL);
  guint32 pixel = ((guint32 *) cairo_image_surface_get_data (surface))[y * view.width + x];

  cairo_surface_destroy (surface);
  return pixel;
}

static void
test_the_edge_lies_below_records (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':1,'gen':'empty','size':{'w':10,'h':10},'"
                                         "containers':[{'type':'chest','pos':{'x':320,'y':160}}]}");

  g_assert_cmphex (render_pixel (room, KEEP_SHOW_EDGE, 320, 50), !=,
                   render_pixel (room, 0, 320, 50));
  g_assert_cmphex (render_pixel (room, KEEP_SHOW_EDGE, 323, 50), ==,
                   render_pixel (room, 0, 323, 50));
  g_assert_cmphex (render_pixel (room, KEEP_SHOW_EDGE, 320, 155), ==,
                   render_pixel (room, 0, 320, 155));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/afar/labels-never-overlap", test_labels_never_overlap);
  add_test ("/afar/every-record-is-drawn-or-counted", test_every_record_is_drawn_or_counted);
  add_test ("/afar/changes-differ-for-every-eye", test_changes_differ_for_every_eye);
  add_test ("/afar/edge-lies-below-records", test_the_edge_lies_below_records);
  return g_test_run ();
}
