/* What a folder's list shows of one file: a picture, some figures, and the health that `check`
 * finds. Until it has been read on a worker, it has only the file's name. */

#include "config.h"

#include "dialogs/keep-room-summary.h"
#include "widgets/keep-settings.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define PICTURE_WIDTH 192
#define PICTURE_HEIGHT 120

enum
{
  PROP_TITLE = 1,
  PROP_FILE_NAME,
  PROP_FIGURES,
  PROP_HEALTH,
  PROP_HEALTH_ICON,
  PROP_HEALTH_STYLE,
  PROP_DETAILS,
  N_TEXTS,
  PROP_PICTURE = N_TEXTS,
  N_PROPS
};

typedef struct
{
  char *texts[N_TEXTS]; /* by property */
  GdkTexture *picture;
} Content;

struct _KeepRoomSummary
{
  GObject parent_instance;

  char *path;
  Content content;
};

G_DEFINE_FINAL_TYPE (KeepRoomSummary, keep_room_summary, G_TYPE_OBJECT)

static GParamSpec *properties[N_PROPS];

typedef struct
{
  char *path;
  char *profile_path;
  KeepShowFlags flags;
  Content content;
} Reading;

static void
clear_content (Content *content)
{
  for (int id = 0; id < N_TEXTS; id++)
    g_free (content->texts[id]);
  g_clear_object (&content->picture);
}

/* Takes @text. */
static void
set_health (Content *content, char *text, const char *icon, const char *style)
{
  content->texts[PROP_HEALTH] = text;
  content->texts[PROP_HEALTH_ICON] = g_strdup (icon);
  content->texts[PROP_HEALTH_STYLE] = g_strdup (style);
}

static void
describe_health (Content *content, KeepReport *report)
{
  KeepVerdict verdict = report != NULL ? keep_report_get_verdict (report) : KEEP_VERDICT_UNKNOWN;
  gulong n_errors = report != NULL ? keep_report_count (report, KEEP_SEVERITY_ERROR) : 0;
  gulong n_warnings = report != NULL ? keep_report_count (report, KEEP_SEVERITY_WARNING) : 0;

  if (verdict == KEEP_VERDICT_DAMAGED)
    set_health (content, g_strdup (_ ("Damaged")), "dialog-error-symbolic", "error");
  else if (verdict == KEEP_VERDICT_OTHER)
    set_health (content, g_strdup (_ ("Not a room")), "text-x-generic-symbolic", "dim-label");
  else if (verdict == KEEP_VERDICT_UNKNOWN)
    set_health (content, g_strdup (_ ("Cannot be read")), "dialog-question-symbolic", "warning");
  else if (n_errors > 0)
    set_health (content,
                g_strdup_printf (ngettext ("%'lu error", "%'lu errors", n_errors), n_errors),
                "dialog-error-symbolic", "error");
  else if (n_warnings > 0)
    set_health (
        content,
        g_strdup_printf (ngettext ("%'lu warning", "%'lu warnings", n_warnings), n_warnings),
        "dialog-warning-symbolic", "warning");
  else
    set_health (content, g_strdup (_ ("No problems")), "emblem-default-symbolic", "success");
}

/* The first of the gravest findings; NULL if there are only notes. */
static const char *
find_worst_message (KeepReport *report)
{
  GPtrArray *findings = keep_report_get_findings (report);
  const KeepFinding *worst = NULL;

  for (guint i = 0; i < findings->len; i++)
    if (((KeepFinding *) findings->pdata[i])->severity <
        (worst != NULL ? worst->severity : KEEP_SEVERITY_NOTE))
      worst = findings->pdata[i];
  return worst != NULL ? worst->message : NULL;
}

static char *
describe_figures (KeepSnapshot *snapshot)
{
  gulong n_players = keep_snapshot_count_records (snapshot, KEEP_KIND_PLAYERS);
  g_autofree char *edits = keep_describe_tile_count (snapshot);
  g_autofree char *players =
      g_strdup_printf (ngettext ("%'lu player", "%'lu players", n_players), n_players);
  gboolean is_read_only = keep_snapshot_get_version (snapshot).state == KEEP_VERSION_UNSUPPORTED;

  return g_strjoin (" · ", players, edits, is_read_only ? _ ("read-only") : NULL, NULL);
}

static void
describe_room (Reading *reading, KeepSnapshot *snapshot, KeepProgress *progress)
{
  KeepRect home;
  KeepView view;

  reading->content.texts[PROP_TITLE] = keep_snapshot_dup_title (snapshot);
  reading->content.texts[PROP_FIGURES] = describe_figures (snapshot);
  if (!keep_snapshot_find_home (snapshot, &home, NULL))
    return;
  view =
      keep_view_around (keep_snapshot_get_profile (snapshot), home, PICTURE_WIDTH, PICTURE_HEIGHT);
  view.density = 0.4;
  view.flags = reading->flags;
  reading->content.picture =
      keep_surface_to_texture (keep_render (snapshot, &view, progress, NULL));
}

static gboolean
read_file (gpointer data, KeepProgress *progress, GError **error)
{
  Reading *reading = data;
  g_autoptr (KeepProfile) profile =
      reading->profile_path != NULL ? keep_profile_load (reading->profile_path) : NULL;
  g_autoptr (KeepReport) report = keep_check_file (reading->path, profile, progress, error);

  describe_health (&reading->content, report);
  reading->content.texts[PROP_DETAILS] =
      g_strdup (report != NULL ? find_worst_message (report) : (*error)->message);
  if (report != NULL && keep_report_get_snapshot (report) != NULL &&
      !keep_report_is_of_other_file (report))
    describe_room (reading, keep_report_get_snapshot (report), progress);
  else
    reading->content.texts[PROP_FIGURES] = g_strdup (reading->content.texts[PROP_DETAILS]);
  return report != NULL;
}

static void
on_read (gpointer owner, gpointer data, const GError *error)
{
  KeepRoomSummary *self = owner;
  Content *content = &((Reading *) data)->content;

  for (int id = PROP_TITLE; id < N_TEXTS; id++)
    if (content->texts[id] != NULL)
      {
        g_free (self->content.texts[id]);
        self->content.texts[id] = g_steal_pointer (&content->texts[id]);
      }
  /* A file without a title of its own is not named twice. */
  if (g_str_equal (self->content.texts[PROP_TITLE], self->content.texts[PROP_FILE_NAME]))
    *self->content.texts[PROP_FILE_NAME] = '\0';
  g_set_object (&self->content.picture, content->picture);
  for (int id = PROP_TITLE; id < N_PROPS; id++)
    g_object_notify_by_pspec (owner, properties[id]);
}

static void
free_reading (gpointer data)
{
  Reading *reading = data;

  clear_content (&reading->content);
  g_free (reading->profile_path);
  g_free (reading->path);
  g_free (reading);
}

/* Every property is notified once the file is read, "picture" last. */
void
keep_room_summary_read (KeepRoomSummary *self)
{
  static const KeepJobClass job = { read_file, on_read, free_reading, .is_chore = TRUE };
  Reading reading = { g_strdup (self->path), keep_locate_profile_for (self->path),
                      keep_get_theme_flags () };

  keep_job_start (&job, self, g_memdup2 (&reading, sizeof reading));
}

gboolean
keep_room_summary_is_read (KeepRoomSummary *self)
{
  return self->content.texts[PROP_HEALTH_ICON] != NULL;
}

const char *
keep_room_summary_get_path (KeepRoomSummary *self)
{
  return self->path;
}

static void
keep_room_summary_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const Content *content = &KEEP_ROOM_SUMMARY (object)->content;

  if (id == PROP_PICTURE)
    g_value_set_object (value, content->picture);
  else if (id == PROP_HEALTH_STYLE)
    g_value_set_boxed (value, (const char *[]){ "caption", content->texts[id], NULL });
  else
    g_value_set_string (value, content->texts[id]);
}

static void
keep_room_summary_finalize (GObject *object)
{
  clear_content (&KEEP_ROOM_SUMMARY (object)->content);
  g_free (KEEP_ROOM_SUMMARY (object)->path);
  G_OBJECT_CLASS (keep_room_summary_parent_class)->finalize (object);
}

static void
keep_room_summary_class_init (KeepRoomSummaryClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = keep_room_summary_get_property;
  G_OBJECT_CLASS (klass)->finalize = keep_room_summary_finalize;
  properties[PROP_TITLE] = keep_param_text ("title");
  properties[PROP_FILE_NAME] = keep_param_text ("file-name");
  properties[PROP_FIGURES] = keep_param_text ("figures");
  properties[PROP_HEALTH] = keep_param_text ("health");
  properties[PROP_HEALTH_ICON] = keep_param_text ("health-icon");
  properties[PROP_HEALTH_STYLE] =
      g_param_spec_boxed ("health-style", NULL, NULL, G_TYPE_STRV, G_PARAM_READABLE);
  properties[PROP_DETAILS] = keep_param_text ("details");
  properties[PROP_PICTURE] = keep_param_object ("picture", GDK_TYPE_PAINTABLE);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
}

static void
keep_room_summary_init (KeepRoomSummary *self)
{
}

KeepRoomSummary *
keep_room_summary_new (const char *path)
{
  KeepRoomSummary *self = g_object_new (KEEP_TYPE_ROOM_SUMMARY, NULL);
  g_autofree char *name = g_filename_display_basename (path);

  self->path = g_strdup (path);
  self->content.texts[PROP_TITLE] = keep_text_dup_printable (name, -1);
  self->content.texts[PROP_FILE_NAME] = keep_text_dup_printable (name, -1);
  self->content.texts[PROP_HEALTH] = g_strdup (_ ("Checking…"));
  self->content.texts[PROP_HEALTH_STYLE] = g_strdup ("dim-label");
  return self;
}
