/* The menu of records that can be added to a room. */

#include "config.h"

#include "panels/keep-blueprint-menu.h"

static void
add_blueprint_item (GMenu *menu, const char *label, KeepKind kind, const char *blueprint)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, "room.add", "(ums)", kind, blueprint);
  g_menu_append_item (menu, item);
}

static GMenuModel *
make_blueprint_menu (KeepProfile *profile, KeepKind kind)
{
  g_auto (GStrv) names = keep_profile_list_blueprints (profile, kind);
  GMenu *menu = g_menu_new ();

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autofree char *label = keep_dup_menu_label (names[i]);

      add_blueprint_item (menu, label, kind, names[i]);
    }
  add_blueprint_item (menu, _ ("_Blank Record"), kind, NULL);
  return G_MENU_MODEL (menu);
}

/* The blueprints of @first come at the top, and the other kinds follow as submenus. */
GMenuModel *
keep_blueprint_menu_new (KeepProfile *profile, KeepKind first)
{
  GMenu *menu = g_menu_new ();

  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    {
      g_autoptr (GMenuModel) blueprints = NULL;
      g_autofree char *title = NULL;

      if (!keep_profile_has_kind (profile, kind))
        continue;
      blueprints = make_blueprint_menu (profile, kind);
      title = keep_dup_menu_label (keep_profile_get_kind_title (profile, kind));
      if (kind == first)
        g_menu_prepend_section (menu, NULL, blueprints);
      else
        g_menu_append_submenu (menu, title, blueprints);
    }
  return G_MENU_MODEL (menu);
}
