/* The keys of a room's actions. They work wherever the focus is, but only if the widget that has it
 * leaves them alone, so that letters can still be typed. */

#include "config.h"

#include "workspace/keep-room-keys.h"

#define N_STAMP_SLOTS 9

static const struct
{
  const char *trigger;
  const char *action;
} keys[] = {
  { "v", "room.tool::pointer" },
  { "b", "room.tool::brush" },
  { "e", "room.tool::eraser" },
  { "u", "room.tool::revert" },
  { "p", "room.shape" },
  { "f", "room.tool::fill" },
  { "r", "room.tool::select" },
  { "w", "room.tool::wand" },
  { "s", "room.tool::same" },
  { "i", "room.tool::inspect" },
  { "d", "room.random" },
  { "x", "room.turn::x" },
  { "y", "room.turn::y" },
  { "z", "room.turn::right" },
  { "<Shift>z", "room.turn::left" },
  { "bracketleft", "room.resize-brush(-1)" },
  { "bracketright", "room.resize-brush(1)" },
  { "Page_Up", "room.step-layer(1)" },
  { "Page_Down", "room.step-layer(-1)" },

  { "Delete|KP_Delete", "room.delete" },
  { "Escape", "room.escape" },
  { "<Shift>f", "room.fill-selection" },
  { "<Shift>u", "room.revert-selection" },
  { "<Control>a", "room.select-all" },
  { "<Control>x", "room.cut" },
  { "<Control>c", "room.copy" },
  { "<Control>v", "room.paste" },
  { "<Control>d", "room.duplicate" },
  { "<Control>h", "room.replace" },

  { "h", "room.edits" },
  { "<Control>g", "room.grid" },
  { "<Control><Shift>g", "room.chunks" },
  { "<Control>b", "room.base-only" },
  { "<Control>plus|<Control>equal|<Control>KP_Add|plus", "room.zoom-in" },
  { "<Control>minus|<Control>KP_Subtract|minus", "room.zoom-out" },
  { "<Control>0", "room.zoom-usual" },
  { "<Control>slash", "room.fit" },
  { "Home", "room.home" },
  { "<Shift>h", "room.heat" },
  { "<Shift>d", "room.dim" },
  { "m", "app.minimap" },
  { "<Control>l", "room.go-to" },

  { "<Control><Shift>m", "room.list::problems" },
  { "<Control>k", "room.compare" },
  { "<Control><Shift>h", "room.list::history" },
  { "<Control>t", "room.tree" },
  { "<Control>f", "room.find" },
  { "F9", "room.sidebar" },
  { "<Shift>F9", "room.inspector" },
  { "<Control>F9", "room.bottom-panel" },
};

static void
add_key (GtkShortcutController *controller, const char *trigger, const char *detailed_action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  GtkShortcut *shortcut;

  g_action_parse_detailed_name (detailed_action, &name, &target, NULL);
  shortcut =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger), gtk_named_action_new (name));
  gtk_shortcut_set_arguments (shortcut, target);
  gtk_shortcut_controller_add_shortcut (controller, shortcut);
}

static void
add_stamp_keys (GtkShortcutController *controller, const char *modifier, const char *name)
{
  for (int slot = 1; slot <= N_STAMP_SLOTS; slot++)
    {
      g_autofree char *trigger = g_strdup_printf ("%s%d", modifier, slot);
      g_autofree char *action = g_strdup_printf ("%s(%d)", name, slot);

      add_key (controller, trigger, action);
    }
}

static gboolean
is_typing (GtkWidget *workspace, GVariant *arguments, gpointer data)
{
  return GTK_IS_EDITABLE (gtk_root_get_focus (gtk_widget_get_root (workspace)));
}

/* An empty entry passes Ctrl+A on, which would then select the whole room. */
static void
guard_select_all (GtkWidget *workspace)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_a, GDK_CONTROL_MASK),
                        gtk_callback_action_new (is_typing, NULL, NULL)));
  gtk_widget_add_controller (workspace, controller);
}

void
keep_add_room_keys (GtkWidget *workspace)
{
  GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());

  gtk_shortcut_controller_set_scope (controller, GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_widget_add_controller (workspace, GTK_EVENT_CONTROLLER (controller));
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    add_key (controller, keys[i].trigger, keys[i].action);
  add_stamp_keys (controller, "", "room.recall-stamp");
  add_stamp_keys (controller, "<Control>", "room.store-stamp");
  guard_select_all (workspace);
}
