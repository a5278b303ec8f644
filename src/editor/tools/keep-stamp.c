/* A build that is ready to be placed, with a picture of it. */

#include "config.h"

#include "document/keep-edits.h"
#include "tools/keep-stamp.h"
#include "widgets/keep-thumbnail.h"

/* In tiles: a sprite reaches beyond its cell. */
#define PICTURE_MARGIN 3
#define MOST_PICTURE_SIDE 1024

typedef struct
{
  KeepBuild *build;
  GdkTexture *picture;
  KeepRect pictured; /* the picture's cells, for a build that stands on 0, 0 */
} Contents;

struct _KeepStamp
{
  GObject parent_instance;

  KeepDocument *document;
  Contents contents;
  GArray *turns;     /* those that a worker has yet to give the build */
  gboolean is_block; /* of the palette, and so for whichever layer is the current one */
};

G_DEFINE_FINAL_TYPE (KeepStamp, keep_stamp, G_TYPE_OBJECT)

static guint loaded_signal;

/* A load starts from a build, a text or a path, and the worker fills in the rest. */
typedef struct
{
  Contents contents;
  GBytes *text;
  char *path;
  GArray *turns; /* may be NULL */
  gboolean is_block;
  KeepProfile *profile;
} Load;

static void
clear_contents (Contents *contents)
{
  g_clear_pointer (&contents->build, keep_build_unref);
  g_clear_object (&contents->picture);
}

static gboolean
load_contents (gpointer data, KeepProgress *progress, GError **error)
{
  Load *load = data;
  Contents *contents = &load->contents;
  g_autoptr (KeepRoom) room = NULL;
  KeepView view;

  if (load->path != NULL)
    contents->build = keep_build_load (load->path, load->profile, error);
  else if (contents->build == NULL)
    contents->build = keep_build_parse (load->text, load->profile, error);
  for (guint i = 0; load->turns != NULL && i < load->turns->len; i++)
    {
      g_autoptr (KeepBuild) before = contents->build;

      contents->build = keep_build_turn (before, g_array_index (load->turns, KeepTurn, i));
    }
  if (contents->build != NULL)
    room = keep_build_dup_room (contents->build, error);
  if (room == NULL)
    return FALSE;
  contents->pictured =
      keep_rect_grow (keep_build_get_bounds (contents->build, 0, 0), PICTURE_MARGIN);
  view = keep_view_fit_for_profile (
      keep_snapshot_get_profile (keep_room_get_snapshot (room)), contents->pictured,
      (int) MIN (32 * MAX (contents->pictured.width, contents->pictured.height),
                 MOST_PICTURE_SIDE));
  view.flags = KEEP_SHOW_NO_GROUND;
  contents->picture =
      keep_surface_to_texture (keep_render (keep_room_get_snapshot (room), &view, progress, error));
  return contents->picture != NULL;
}

static void
on_contents_loaded (gpointer owner, gpointer data, const GError *error)
{
  KeepStamp *self = owner;
  Load *load = data;

  g_array_set_size (self->turns, 0);
  if (error == NULL)
    {
      clear_contents (&self->contents);
      self->contents = load->contents;
      self->is_block = load->is_block;
      load->contents = (Contents){ 0 };
    }
  g_signal_emit (self, loaded_signal, 0, error);
}

static void
free_load (gpointer data)
{
  Load *load = data;

  clear_contents (&load->contents);
  g_object_unref (load->profile);
  g_clear_pointer (&load->text, g_bytes_unref);
  g_clear_pointer (&load->turns, g_array_unref);
  g_free (load->path);
  g_free (load);
}

/* Takes what @load holds. */
static void
start_load (KeepStamp *self, Load load)
{
  static const KeepJobClass job = { load_contents, on_contents_loaded, free_load };

  load.profile = g_object_ref (keep_document_get_profile (self->document));
  keep_job_start (&job, self, g_memdup2 (&load, sizeof load));
}

void
keep_stamp_load_text (KeepStamp *self, GBytes *text)
{
  start_load (self, (Load){ .text = g_bytes_ref (text) });
}

void
keep_stamp_load_file (KeepStamp *self, const char *path)
{
  start_load (self, (Load){ .path = g_strdup (path) });
}

/* Loads a block of a sheet, whose tiles go to the current layer. */
void
keep_stamp_load_block (KeepStamp *self, KeepBuild *build)
{
  start_load (self, (Load){ .contents.build = keep_build_ref (build), .is_block = TRUE });
}

static void
on_captured (gpointer self, KeepBuild *build, GBytes *text)
{
  start_load (self, (Load){ .contents.build = keep_build_ref (build) });
}

/* Loads what the document has in @region. */
void
keep_stamp_capture (KeepStamp *self, const KeepRegion *region)
{
  keep_capture (self->document, region, on_captured, self);
}

/* A small build turns at once, so that a click while its picture is drawn places it turned. */
void
keep_stamp_turn (KeepStamp *self, KeepTurn turn)
{
  if (self->contents.build == NULL)
    return;
  if (keep_build_is_small (self->contents.build))
    {
      g_autoptr (KeepBuild) before = self->contents.build;

      self->contents.build = keep_build_turn (before, turn);
    }
  else
    g_array_append_val (self->turns, turn);
  start_load (self, (Load){ .contents.build = keep_build_ref (self->contents.build),
                            .turns = g_array_copy (self->turns),
                            .is_block = self->is_block });
}

/* Empties the stamp, and drops a load that is under way. */
void
keep_stamp_clear (KeepStamp *self)
{
  keep_job_abandon (self, NULL);
  clear_contents (&self->contents);
}

/* NULL while the stamp is empty. */
KeepBuild *
keep_stamp_get_build (KeepStamp *self)
{
  KeepLayer layer = keep_document_get_layer (self->document);

  if (self->is_block && self->contents.build != NULL &&
      !keep_build_has_layer (self->contents.build, layer))
    {
      g_autoptr (KeepBuild) before = self->contents.build;

      self->contents.build = keep_build_dup_on_layer (before, layer);
    }
  return self->contents.build;
}

/* Draws the build as it would look standing on cell @x, @y. */
void
keep_stamp_draw (KeepStamp *self, const KeepMarks *marks, gint64 x, gint64 y)
{
  KeepRect cells = self->contents.pictured;
  double scale = marks->view.scale;
  double row_scale = keep_view_get_row_scale (&marks->view);

  if (self->contents.picture == NULL)
    return;
  gtk_snapshot_push_opacity (marks->snapshot, 0.75);
  gtk_snapshot_append_texture (
      marks->snapshot, self->contents.picture,
      &GRAPHENE_RECT_INIT ((float) ((double) (cells.x + x) * scale - (double) marks->view.x),
                           (float) ((double) (cells.y + y) * row_scale - (double) marks->view.y),
                           (float) ((double) cells.width * scale),
                           (float) ((double) cells.height * row_scale)));
  gtk_snapshot_pop (marks->snapshot);
}

static void
keep_stamp_finalize (GObject *object)
{
  KeepStamp *self = KEEP_STAMP (object);

  clear_contents (&self->contents);
  g_array_unref (self->turns);
  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_stamp_parent_class)->finalize (object);
}

static void
keep_stamp_class_init (KeepStampClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_stamp_finalize;
  /* (GError *) A load has ended. If it failed, the stamp holds what it held before. */
  loaded_signal = g_signal_new ("loaded", KEEP_TYPE_STAMP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
keep_stamp_init (KeepStamp *self)
{
  self->turns = g_array_new (FALSE, FALSE, sizeof (KeepTurn));
}

KeepStamp *
keep_stamp_new (KeepDocument *document)
{
  KeepStamp *self = g_object_new (KEEP_TYPE_STAMP, NULL);

  self->document = g_object_ref (document);
  return self;
}
