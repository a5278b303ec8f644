/* The geometry of shapes and sprites, against a model that reads a record with json-glib and places
 * its corners with cairo's matrices. The model counts in pixels. */

#include "config.h"

#include <math.h>

#include "support.h"

#define N_ROUNDS 150
#define PIXELS 32
#define MOST_CORNERS 8
#define CLOSE 0.02

/* A box's corners go clockwise from its top left. A sprite's are those of its picture. */
typedef struct
{
  KeepVector corners[MOST_CORNERS];
  guint count;
  cairo_matrix_t matrix;
  KeepVector size;
  char shape[16];
} Model;

static double
get (JsonObject *object, const char *name, double usual)
{
  return json_object_get_double_member_with_default (object, name, usual);
}

static Model
read_model (KeepRoom *room)
{
  g_autofree char *text = dup_value (room, "/entities/0");
  g_autoptr (JsonNode) root = json_from_string (text, NULL);
  JsonObject *position = json_object_get_object_member (json_node_get_object (root), "pos");
  JsonObject *figure = json_object_get_object_member (json_node_get_object (root), "tilekeep");
  Model self = { .count = 4 };

  g_strlcpy (self.shape, json_object_get_string_member_with_default (figure, "shape", ""),
             sizeof self.shape);
  cairo_matrix_init_translate (&self.matrix, get (position, "x", 0), get (position, "y", 0));
  cairo_matrix_rotate (&self.matrix, get (figure, "rotation", 0) * G_PI / 180);
  if (json_object_has_member (figure, "points"))
    {
      JsonArray *points = json_object_get_array_member (figure, "points");

      self.count = json_array_get_length (points);
      for (guint i = 0; i < self.count; i++)
        self.corners[i] = (KeepVector){ get (json_array_get_object_element (points, i), "x", 0),
                                        get (json_array_get_object_element (points, i), "y", 0) };
    }
  else
    {
      JsonObject *size = json_object_get_object_member (figure, "size");
      gboolean flips_x = json_object_has_member (figure, "flipX");
      gboolean flips_y = json_object_has_member (figure, "flipY");

      self.size = (KeepVector){ get (size, "w", 0), get (size, "h", 0) };
      /* The sprite stands on the middle of its bottom edge. */
      if (*self.shape == '\0')
        cairo_matrix_translate (&self.matrix, -self.size.x / 2, -self.size.y);
      for (guint i = 0; i < 4; i++)
        self.corners[i] = (KeepVector){ ((i == 1 || i == 2) != flips_x) * self.size.x,
                                        ((i >= 2) != flips_y) * self.size.y };
    }
  for (guint i = 0; i < self.count; i++)
    cairo_matrix_transform_point (&self.matrix, &self.corners[i].x, &self.corners[i].y);
  return self;
}

static KeepRoom *
make_room (GRand *random)
{
  static const char *const shapes[] = { "rectangle", "ellipse", "text", "polygon", "path", NULL };
  int type = g_rand_int_range (random, 0, G_N_ELEMENTS (shapes));
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "{'v':1,'terrain':[],'entities':[{'sprite':'chest','pos':{'x':%d,",
                   g_rand_int_range (random, -99, 99));
  g_string_append_printf (text, "'y':%d},", g_rand_int_range (random, -99, 99));
  g_string_append_printf (text, "'tilekeep':{'rotation':%d",
                          g_rand_boolean (random) ? g_rand_int_range (random, -360, 360) : 0);
  if (shapes[type] != NULL)
    g_string_append_printf (text, ",'shape':'%s'", shapes[type]);
  if (shapes[type] != NULL && *shapes[type] == 'p')
    {
      g_string_append (text, ",'points':[{'x':-40,'y':-40},{'x':50,'y':-60}");
      for (int i = g_rand_int_range (random, 2, 5); i > 0; i--)
        {
          g_string_append_printf (text, ",{'x':%d,", g_rand_int_range (random, -99, 99));
          g_string_append_printf (text, "'y':%d}", g_rand_int_range (random, 0, 99));
        }
      g_string_append (text, "]");
    }
  else
    {
      g_string_append_printf (text, ",'size':{'w':%d,", g_rand_int_range (random, 41, 150));
      g_string_append_printf (text, "'h':%d}", g_rand_int_range (random, 41, 150));
    }
  return load_room (g_string_append (text, "}}]}")->str);
}

/* It borrows from the room's snapshot. */
static KeepPart
get_part (KeepRoom *room)
{
  KeepSnapshot *snapshot = keep_room_get_snapshot (room);
  g_autoptr (KeepRecord) record =
      keep_snapshot_dup_record (snapshot, get_handle (room, KEEP_KIND_ENTITIES, 0), NULL);

  return keep_record_get_part (record, keep_snapshot_get_profile (snapshot));
}

static KeepVector
to_pixels (KeepVector tiles)
{
  return (KeepVector){ tiles.x * PIXELS, tiles.y * PIXELS };
}

static gboolean
is_close (KeepVector a, KeepVector b)
{
  return hypot (a.x - b.x, a.y - b.y) < CLOSE;
}

/* The caller destroys the context, whose path is the model's outline. */
static cairo_t *
trace_model (const Model *self)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  cairo_set_tolerance (cr, 0.005);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  if (g_str_equal (self->shape, "ellipse"))
    {
      cairo_set_matrix (cr, &self->matrix);
      cairo_scale (cr, self->size.x / 2, self->size.y / 2);
      cairo_arc (cr, 1, 1, 1, 0, 2 * G_PI);
      cairo_identity_matrix (cr);
    }
  else
    for (guint i = 0; i < self->count; i++)
      cairo_line_to (cr, self->corners[i].x, self->corners[i].y);
  if (!g_str_equal (self->shape, "path"))
    cairo_close_path (cr);
  return cr;
}

static KeepBox
measure_model (const Model *self)
{
  cairo_t *cr = trace_model (self);
  cairo_path_t *path = cairo_copy_path_flat (cr);
  KeepVector least = { INFINITY, INFINITY };
  KeepVector most = { -INFINITY, -INFINITY };

  for (int i = 0; i < path->num_data; i += path->data[i].header.length)
    if (path->data[i].header.type != CAIRO_PATH_CLOSE_PATH)
      {
        least = (KeepVector){ fmin (least.x, path->data[i + 1].point.x),
                              fmin (least.y, path->data[i + 1].point.y) };
        most = (KeepVector){ fmax (most.x, path->data[i + 1].point.x),
                             fmax (most.y, path->data[i + 1].point.y) };
      }
  cairo_path_destroy (path);
  cairo_destroy (cr);
  return (KeepBox){ least.x, least.y, most.x - least.x, most.y - least.y };
}

static gboolean
is_in_stroke (cairo_t *cr, KeepVector point, double reach)
{
  cairo_set_line_width (cr, 2 * reach);
  return cairo_in_stroke (cr, point.x, point.y);
}

static void
test_covering (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_inside = 0;

  for (int round = 0; round < N_ROUNDS / 2; round++)
    {
      g_autoptr (KeepRoom) room = make_room (random);
      Model model = read_model (room);
      KeepPart part = get_part (room);
      KeepFigure figure = keep_part_get_figure (&part);
      KeepBox box = keep_part_get_drawn_box (&part);
      KeepBox expected = measure_model (&model);
      cairo_t *cr = trace_model (&model);

      g_assert_cmpfloat_with_epsilon (box.x * PIXELS, expected.x, 0.1);
      g_assert_cmpfloat_with_epsilon (box.y * PIXELS, expected.y, 0.1);
      g_assert_cmpfloat_with_epsilon (box.width * PIXELS, expected.width, 0.1);
      g_assert_cmpfloat_with_epsilon (box.height * PIXELS, expected.height, 0.1);
      g_assert_true (
          keep_rect_covers (keep_part_get_figure_reach (&part), keep_box_get_cells (box)));
      for (int i = 0; i < 8; i++)
        {
          KeepVector point = { box.x + g_rand_double_range (random, -0.1, 1.1) * box.width };
          double distance;

          point.y = box.y + g_rand_double_range (random, -0.1, 1.1) * box.height;
          distance = keep_figure_measure_distance (&figure, point) * PIXELS;
          if (distance < 0.5)
            continue;
          g_assert_cmpint (keep_figure_contains (&figure, point), ==,
                           figure.type != KEEP_FIGURE_PATH &&
                               cairo_in_fill (cr, point.x * PIXELS, point.y * PIXELS));
          g_assert_false (is_in_stroke (cr, to_pixels (point), distance - 0.3));
          g_assert_true (is_in_stroke (cr, to_pixels (point), distance + 0.3));
          n_inside += keep_figure_contains (&figure, point);
        }
      cairo_destroy (cr);
    }
  g_assert_cmpuint (n_inside, >, 100);
}

/* A mirrored box starts from another corner, but a picture and a line of points do not. */
static void
assert_turned (const Model *before, const Model *after, KeepTurn turn, KeepVector pivot)
{
  static const int matrices[][4] = { [KEEP_TURN_FLIP_X] = { -1, 0, 0, 1 },
                                     [KEEP_TURN_FLIP_Y] = { 1, 0, 0, -1 },
                                     [KEEP_TURN_RIGHT] = { 0, -1, 1, 0 },
                                     [KEEP_TURN_LEFT] = { 0, 1, -1, 0 } };
  const int *m = matrices[turn];
  gboolean is_box = *before->shape != '\0' && *before->shape != 'p';

  for (guint i = 0; i < before->count; i++)
    {
      KeepVector arm = { before->corners[i].x - pivot.x, before->corners[i].y - pivot.y };
      guint index = !is_box || turn > KEEP_TURN_FLIP_Y ? i
                    : turn == KEEP_TURN_FLIP_X         ? i ^ 1
                                                       : 3 - i;

      g_assert_cmpfloat_with_epsilon (after->corners[index].x,
                                      pivot.x + m[0] * arm.x + m[1] * arm.y, 0.1);
      g_assert_cmpfloat_with_epsilon (after->corners[index].y,
                                      pivot.y + m[2] * arm.x + m[3] * arm.y, 0.1);
    }
}

static void
test_turning (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (KeepRegion) region =
      keep_region_new_shape (KEEP_SHAPE_RECTANGLE, (KeepRect){ -9, -9, 20, 20 }, NULL);

  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (KeepRoom) room = make_room (random);
      g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
      g_autoptr (KeepSelection) selection = keep_selection_new ();

      keep_selection_add (selection, get_handle (room, KEEP_KIND_ENTITIES, 0), "");
      for (int step = 0; step < 3; step++)
        {
          KeepTurn turn = g_rand_int_range (random, 0, 4);
          Model before = read_model (room);
          gboolean is_with_cells = step == 0 && *before.shape != '\0';
          g_autoptr (KeepRegion) turned = NULL;
          Model after;

          if (is_with_cells)
            assert_ok (turned = keep_transaction_turn_region (transaction, region, turn, &error));
          else
            assert_ok (keep_transaction_turn_records (transaction, selection, turn, &error));
          after = read_model (room);
          assert_turned (&before, &after, turn,
                         is_with_cells ? (KeepVector){ PIXELS, PIXELS }
                                       : keep_box_get_middle (measure_model (&before)));
        }
    }
}

static guint
count_close (const Model *self, KeepVector point, double reach)
{
  guint count = 0;

  for (guint i = 0; i < self->count; i++)
    count += hypot (self->corners[i].x - point.x, self->corners[i].y - point.y) < reach;
  return count;
}

static void
assert_point_dragged (const Model *before,
                      const Model *after,
                      const KeepFigureGrip *grip,
                      KeepVector pointer)
{
  guint n_added = grip->role == KEEP_GRIP_NEW_POINT;

  g_assert_cmpuint (after->count, ==, before->count + n_added);
  for (guint i = 0; i < after->count; i++)
    g_assert_true (is_close (after->corners[i],
                             i == (guint) grip->index
                                 ? (KeepVector){ round (pointer.x), round (pointer.y) }
                                 : before->corners[i - (i > (guint) grip->index ? n_added : 0)]));
}

/* A corner follows the pointer, and whatever is opposite stays. */
static void
assert_box_resized (const Model *before,
                    const Model *after,
                    const KeepFigureGrip *grip,
                    KeepVector pointer)
{
  for (guint i = 0; i < 4; i++)
    {
      int across = i == 1 || i == 2 ? 1 : -1;
      int down = i >= 2 ? 1 : -1;

      if (across != grip->across && down != grip->down)
        g_assert_true (is_close (before->corners[i], after->corners[i]));
    }
  if (grip->across != 0 && grip->down != 0)
    g_assert_cmpuint (count_close (after, pointer, 1), ==, 1);
}

/* Its middle stays, and its top faces the pointer. */
static void
assert_box_rotated (const Model *before, const Model *after, KeepVector pointer)
{
  KeepVector middle = keep_box_get_middle (measure_model (before));
  KeepVector up = { after->corners[0].x - after->corners[3].x,
                    after->corners[0].y - after->corners[3].y };

  g_assert_true (is_close (middle, keep_box_get_middle (measure_model (after))));
  g_assert_true (is_close (before->size, after->size));
  g_assert_cmpfloat (cos (atan2 (up.y, up.x) - atan2 (pointer.y - middle.y, pointer.x - middle.x)),
                     >, cos (G_PI / 180));
}

static void
test_dragging (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int round = 0; round < 3 * N_ROUNDS; round++)
    {
      g_autoptr (KeepRoom) room = make_room (random);
      g_autofree char *original = dup_value (room, "/entities/0");
      g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
      KeepPartRef subject = { get_handle (room, KEEP_KIND_ENTITIES, 0), (char *) "" };
      KeepPart part = get_part (room);
      g_autoptr (GArray) grips = keep_part_list_grips (&part, PIXELS);
      KeepFigureGrip grip =
          g_array_index (grips, KeepFigureGrip, g_rand_int_range (random, 0, (int) grips->len));
      KeepVector distance = { g_rand_double_range (random, -0.8, 0.8) };
      Model before = read_model (room);
      KeepVector pointer;
      Model after;

      distance.y = g_rand_double_range (random, -0.8, 0.8);
      pointer = to_pixels ((KeepVector){ grip.place.x + distance.x, grip.place.y + distance.y });
      assert_ok (keep_transaction_drag_grip (transaction, &subject, &grip, distance, TRUE, &error));
      after = read_model (room);
      if (grip.role <= KEEP_GRIP_NEW_POINT)
        assert_point_dragged (&before, &after, &grip, pointer);
      else if (*before.shape == 'p' && grip.role == KEEP_GRIP_SIZE && before.matrix.xx == 1)
        g_assert_cmpfloat_with_epsilon (
            measure_model (&after).width,
            measure_model (&before).width + grip.across * distance.x * PIXELS, 0.6);
      else if (*before.shape != 'p' && grip.role == KEEP_GRIP_SIZE)
        assert_box_resized (&before, &after, &grip, pointer);
      else if (*before.shape != 'p')
        assert_box_rotated (&before, &after, pointer);
      keep_transaction_roll_back (transaction);
      assert_taken (dup_value (room, "/entities/0"), original);
    }
}

static void
test_removing_a_point (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'v':1,'terrain':[],'entities':[{'pos':{'x':0,'y':0},'tilekeep':{'shape':'path','"
                 "points':[{'x':0,'y':0},{'x':32,'y':0},{'x':64,'y':0}]}}]}");
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  KeepPartRef subject = { get_handle (room, KEEP_KIND_ENTITIES, 0), (char *) "" };
  KeepFigureGrip first = { KEEP_GRIP_POINT, .field = -1 };

  assert_ok (keep_transaction_drag_grip (transaction, &subject, &first, (KeepVector){ 0.9, 0.1 },
                                         FALSE, &error));
  assert_taken (dup_value (room, "/entities/0/tilekeep/points"), "[{'x':32,'y':0},{'x':64,'y':0}]");
  assert_ok (keep_transaction_drag_grip (transaction, &subject, &first, (KeepVector){ 2, 0 }, FALSE,
                                         &error));
  assert_taken (dup_value (room, "/entities/0/tilekeep/points"), "[{'x':64,'y':0},{'x':64,'y':0}]");
  assert_fails (keep_transaction_drag_grip (transaction, &subject, &first, (KeepVector){ 5000, 0 },
                                            FALSE, &error),
                KEEP_ERROR_LIMIT, "at most");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/figures/covering", test_covering);
  add_test ("/figures/turning", test_turning);
  add_test ("/figures/dragging", test_dragging);
  add_test ("/figures/removing-a-point", test_removing_a_point);
  return g_test_run ();
}
