/* The bar over a room that says why it cannot be edited, or does not look as it should. */

#include "config.h"

#include "dialogs/keep-question.h"
#include "panels/keep-notice.h"

struct _KeepNotice
{
  KeepPanel parent_instance;

  GtkLabel *label;
  GtkWidget *trust_button;

  KeepProfile *reviewed; /* the profile whose commands are being shown */
};

G_DEFINE_FINAL_TYPE (KeepNotice, keep_notice, KEEP_TYPE_PANEL)

static const char *
get_generator_problem (KeepNotice *self)
{
  g_autofree char *name = keep_json_dup_string (
      keep_json_member (keep_snapshot_get_header (keep_panel_get_snapshot (self)), "gen"));
  KeepGenerator *generator = keep_profile_get_generator (keep_panel_get_profile (self), name);

  return generator != NULL ? keep_generator_get_problem (generator) : NULL;
}

static void
keep_notice_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepNotice *self = KEEP_NOTICE (panel);
  KeepProfile *profile = keep_panel_get_profile (self);
  g_autofree char *version =
      keep_version_describe (keep_snapshot_get_version (keep_panel_get_snapshot (self)));
  const char *problem = get_generator_problem (self);
  gboolean needs_trust = problem != NULL && keep_profile_needs_trust (profile);
  const char *const texts[] = {
    keep_document_is_unsupported (keep_panel_get_document (self)) ? version : NULL,
    needs_trust ? _ ("This game’s terrain comes from a command, which runs only once you trust it "
                     "as it is now")
                : problem,
    keep_profile_get_problems (profile)[0],
  };
  g_autoptr (GString) lines = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] != NULL)
      g_string_append_printf (lines, "%s%s", lines->len > 0 ? "\n" : "", texts[i]);
  gtk_label_set_text (self->label, lines->str);
  gtk_widget_set_visible (self->trust_button, needs_trust);
  gtk_widget_set_visible (GTK_WIDGET (self), lines->len > 0);
}

/* What is trusted is what was shown, even if the profile has been reloaded since. */
static void
on_answered (gpointer owner, const char *id)
{
  KeepNotice *self = owner;
  g_autoptr (GError) error = NULL;

  if (!g_str_equal (id, "trust"))
    return;
  if (keep_profile_set_trusted (self->reviewed, TRUE, &error))
    gtk_widget_activate_action (owner, "page.reload-profile", NULL);
  else
    keep_document_say (keep_panel_get_document (self), error->message);
}

static void
on_review (KeepNotice *self)
{
  g_auto (GStrv) commands = keep_profile_list_commands (keep_panel_get_profile (self));
  g_autofree char *lines = g_strjoinv ("\n\n", commands);
  g_autofree char *path =
      keep_text_dup_printable (keep_profile_get_path (keep_panel_get_profile (self)), -1);
  g_autofree char *body =
      g_strdup_printf (_ ("%s wants to run the following. A command can do anything that you can, "
                          "so trust it only if you know where it came from."),
                       path);
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "trust", _ ("_Trust and Run"), ADW_RESPONSE_DESTRUCTIVE },
  };

  g_set_object (&self->reviewed, keep_panel_get_profile (self));
  keep_question_add_details (keep_ask (self, _ ("Trust This Profile?"), body, answers,
                                       G_N_ELEMENTS (answers), on_answered),
                             lines);
}

static void
keep_notice_finalize (GObject *object)
{
  g_clear_object (&KEEP_NOTICE (object)->reviewed);
  G_OBJECT_CLASS (keep_notice_parent_class)->finalize (object);
}

static void
keep_notice_class_init (KeepNoticeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_notice_finalize;
  KEEP_PANEL_CLASS (klass)->refresh = keep_notice_refresh;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-notice.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepNotice, label);
  gtk_widget_class_bind_template_child (widget_class, KeepNotice, trust_button);
  gtk_widget_class_bind_template_callback (widget_class, on_review);
}

static void
keep_notice_init (KeepNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
