#include "config.h"

#include "app/keep-allocator.h"
#include "app/keep-application.h"
#include "app/keep-icon-guard.h"
#include "app/keep-open-actions.h"
#include "widgets/keep-settings.h"
#include "widgets/keep-toolkit-names.h"
#include "widgets/keep-widgets.h"

struct _KeepApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (KeepApplication, keep_application, ADW_TYPE_APPLICATION)

/* Keys without a modifier are in keep-room-keys.c. Here they would steal typing from entries. */
static const struct
{
  const char *action;
  const char *keys[3];
} accelerators[] = {
  { "app.quit", { "<Control>q" } },
  { "app.new-window", { "<Control><Shift>n" } },
  { "app.preferences", { "<Control>comma" } },
  { "app.shortcuts", { "<Control>question" } },
  { "win.new", { "<Control>n" } },
  { "win.open", { "<Control>o" } },
  { "win.open-folder", { "<Control><Shift>o" } },
  { "win.save", { "<Control>s" } },
  { "win.save-as", { "<Control><Shift>s" } },
  { "win.game-settings", { "<Control>period" } },
  { "win.close-tab", { "<Control>w" } },
  { "win.search-actions", { "<Control><Shift>p" } },
  { "win.undo", { "<Control>z" } },
  { "win.redo", { "<Control><Shift>z", "<Control>y" } },
};

static void
apply_color_scheme (GSettings *settings)
{
  g_autofree char *name = g_settings_get_string (settings, "color-scheme");
  AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;

  if (g_str_equal (name, "light"))
    scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
  else if (g_str_equal (name, "dark"))
    scheme = ADW_COLOR_SCHEME_FORCE_DARK;
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), scheme);
}

static GtkWindow *
create_window (GtkApplication *application)
{
  KeepWindow *window = keep_window_new (application);

  keep_add_open_actions (window);
  return GTK_WINDOW (window);
}

static void
on_new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (create_window (self));
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (gtk_application_get_active_window (self), "application-name", "Tilekeep",
                         "application-icon", APP_ID, "version", PACKAGE_VERSION, "comments",
                         _ ("A room editor and save inspector for 2D games"), "license-type",
                         GTK_LICENSE_MIT_X11, NULL);
}

static GtkBuilder *
present_from (const char *resource, GtkApplication *application)
{
  GtkBuilder *builder = gtk_builder_new_from_resource (resource);
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  gtk_window_set_transient_for (window, gtk_application_get_active_window (application));
  gtk_window_present (window);
  return builder;
}

static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_object_unref (present_from (KEEP_RESOURCE ("app/keep-shortcuts.ui"), self));
}

static void
on_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GtkBuilder) builder =
      present_from (KEEP_RESOURCE ("dialogs/keep-preferences.ui"), self);

  g_settings_bind (keep_get_settings (), "minimap", gtk_builder_get_object (builder, "minimap"),
                   "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (keep_get_settings (), "undo-memory",
                   gtk_builder_get_object (builder, "undo_memory"), "value",
                   G_SETTINGS_BIND_DEFAULT);
}

/* Each window asks about its own unsaved work. */
static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (const GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
keep_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "new-window", on_new_window }, { "about", on_about }, { "preferences", on_preferences },
    { "shortcuts", on_shortcuts },   { "quit", on_quit },
  };
  KeepApplication *self = KEEP_APPLICATION (application);
  GSettings *settings = keep_get_settings ();
  g_autoptr (GAction) color_scheme = NULL;
  g_autoptr (GAction) minimap = NULL;

  G_APPLICATION_CLASS (keep_application_parent_class)->startup (application);
  keep_guard_icons ();
  gtk_window_set_default_icon_name (APP_ID);
  keep_lay_out_lists_fully ();
  keep_name_toolkit_parts ();

  g_signal_connect (settings, "changed::color-scheme", G_CALLBACK (apply_color_scheme), NULL);
  apply_color_scheme (settings);

  color_scheme = g_settings_create_action (settings, "color-scheme");
  minimap = g_settings_create_action (settings, "minimap");
  g_action_map_add_action (G_ACTION_MAP (self), color_scheme);
  g_action_map_add_action (G_ACTION_MAP (self), minimap);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (self), accelerators[i].action,
                                           accelerators[i].keys);
}

static void
keep_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));
  gboolean is_first = window == NULL;

  if (is_first)
    window = create_window (GTK_APPLICATION (application));
  for (int i = 0; i < n_files; i++)
    keep_window_open_file (KEEP_WINDOW (window), files[i]);
  gtk_window_present (window);
  if (is_first)
    keep_window_offer_drafts (KEEP_WINDOW (window));
}

static void
keep_application_activate (GApplication *application)
{
  keep_application_open (application, NULL, 0, "");
}

static int
keep_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  const char *path;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("tilekeep-editor %s\n", PACKAGE_VERSION);
      return 0;
    }
  /* An editor that is already running must not start using this profile. */
  if (g_variant_dict_lookup (options, "profile", "^&ay", &path))
    {
      keep_choose_profile (path);
      g_application_set_flags (application, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
    }
  return -1;
}

static void
keep_application_shutdown (GApplication *application)
{
  keep_finish_profile_writes ();
  G_APPLICATION_CLASS (keep_application_parent_class)->shutdown (application);
}

static void
keep_application_class_init (KeepApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = keep_application_startup;
  application_class->shutdown = keep_application_shutdown;
  application_class->activate = keep_application_activate;
  application_class->open = keep_application_open;
  application_class->handle_local_options = keep_application_handle_local_options;
}

static void
keep_application_init (KeepApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_set_application_name ("Tilekeep");
  g_application_set_option_context_parameter_string (application, _ ("[FILE…]"));
  g_application_add_main_option (application, "profile", 0, 0, G_OPTION_ARG_FILENAME,
                                 _ ("Use this profile, not the nearest tilekeep.profile"),
                                 _ ("FILE"));
  g_application_add_main_option (application, "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
}

KeepApplication *
keep_application_new (void)
{
  keep_set_up_allocator ();
  /* Starting a job would otherwise wait until GLib has made a thread for it. */
  g_thread_pool_set_max_unused_threads (-1);
  g_thread_pool_set_max_idle_time (0);
  return g_object_new (KEEP_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
