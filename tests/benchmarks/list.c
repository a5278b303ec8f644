/* Prints the seconds that a room takes to load and its records to be shown, sorted and filtered in
 * a real list view, and the most item objects that were alive at once. */

#include "config.h"

#include "panels/keep-record-model.h"

static GObjectClass item_class;
static int n_alive;
static int most_alive;

static void
count_birth (GObject *item)
{
  n_alive++;
  most_alive = MAX (most_alive, n_alive);
  item_class.constructed (item);
}

static void
count_death (GObject *item)
{
  n_alive--;
  item_class.finalize (item);
}

static void
on_bind (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  KeepRecord *record = keep_record_item_get_record (gtk_list_item_get_item (item));
  g_autofree char *title = keep_part_dup_title (&(KeepPart){ keep_record_get_json (record) });

  gtk_list_item_set_child (item, gtk_label_new (title));
}

static void
print_lap (const char *name, GTimer *timer)
{
  while (g_main_context_iteration (NULL, FALSE))
    ;
  g_print ("%s\t%f\n", name, g_timer_elapsed (timer, NULL));
  g_timer_start (timer);
}

static void
show (KeepRecordModel *model, KeepRoom *room, const char *where, const char *column, GTimer *timer)
{
  g_autoptr (KeepFilter) filter = where != NULL ? keep_filter_new (where, NULL) : NULL;
  g_autoptr (GPtrArray) records = keep_snapshot_query (
      keep_room_get_snapshot (room), &(KeepQuery){ KEEP_ALL_KINDS, filter, column }, NULL, NULL);
  g_autofree char *name =
      g_strconcat (column != NULL ? "sort " : "show ", column != NULL ? column : where, NULL);

  keep_record_model_set_records (model, records);
  print_lap (name, timer);
}

int
main (int argc, char **argv)
{
  GObjectClass *klass = g_type_class_ref (KEEP_TYPE_RECORD_ITEM);
  g_autoptr (KeepProfile) profile = keep_profile_new_builtin ();
  g_autoptr (KeepStore) store = keep_store_new (argv[1]);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (KeepRoom) room = keep_store_load (store, profile, NULL, NULL);
  KeepRecordModel *model = keep_record_model_new ();
  GtkListItemFactory *factory;
  GtkWidget *list;

  print_lap ("load", timer);
  item_class = *klass;
  klass->constructed = count_birth;
  klass->finalize = count_death;
  gtk_init ();
  factory = gtk_signal_list_item_factory_new ();
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  list = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (model))),
                            factory);
  gtk_window_present (g_object_new (GTK_TYPE_WINDOW, "default-height", 600, "child",
                                    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, NULL),
                                    NULL));
  print_lap ("window", timer);

  show (model, room, NULL, NULL, timer);
  show (model, room, NULL, "title", timer);
  show (model, room, NULL, "x", timer);
  show (model, room, "camp", NULL, timer);
  show (model, room, "type:crop pos.x > 5000", NULL, timer);
  g_print ("objects\t%d\n", most_alive);
  return 0;
}
