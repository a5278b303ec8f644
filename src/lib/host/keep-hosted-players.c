/* Bringing back what depends on the map and the profile: players, and the state of resources. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "host/keep-host-private.h"
#include "profile/keep-profile-private.h"

static KeepJson
find_package (KeepHostedRoom *self)
{
  return keep_profile_find_map (self->host->profile,
                                keep_snapshot_find_setting (self->room->snapshot, "/map"));
}

/* The package that is there to be loaded; without a registry, the one that the room names. */
void
keep_append_map (GString *out, KeepHostedRoom *room)
{
  KeepJson reference = keep_snapshot_find_setting (room->room->snapshot, "/map");
  KeepJson package = find_package (room).text != NULL ? find_package (room) : reference;

  if (reference.text == NULL)
    keep_json_append (out, "null");
  else
    keep_json_append (out, "{'id':%j,'version':%j,'location':%j}",
                      keep_json_member (reference, "id"), keep_json_member (package, "version"),
                      keep_json_member (package, "location"));
}

/* The ids in @list or else in the package's "nodes"; NULL where neither says. */
GHashTable *
keep_hosted_room_dup_nodes (KeepHostedRoom *self, KeepJson list)
{
  KeepJson nodes = list.text != NULL ? list : keep_json_member (find_package (self), "nodes");
  GHashTable *ids =
      nodes.text != NULL ? g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) : NULL;

  for (KeepJsonIter iter = keep_json_iter (nodes); keep_json_iter_next (&iter);)
    {
      char *id = keep_json_dup_text (keep_json_get_kind (iter.value) == KEEP_JSON_OBJECT &&
                                             iter.key.text == NULL
                                         ? keep_json_member (iter.value, "id")
                                     : iter.key.text != NULL ? iter.key
                                                             : iter.value);

      if (id != NULL)
        g_hash_table_add (ids, id);
    }
  return ids;
}

/* Whether the map still has this resource's node. @nodes may be NULL. */
gboolean
keep_resource_applies (KeepHostedRoom *room, KeepJson resource, GHashTable *nodes)
{
  g_autofree char *id = keep_json_dup_text (keep_json_member (resource, "id"));
  g_autofree char *its_map = keep_json_dup_text (keep_json_member (resource, "map"));
  g_autofree char *map =
      keep_json_dup_text (keep_snapshot_find_setting (room->room->snapshot, "/map/id"));

  return (its_map == NULL || map == NULL || g_str_equal (its_map, map)) &&
         (nodes == NULL || (id != NULL && g_hash_table_contains (nodes, id)));
}

static gboolean
match_resources (KeepTask *task, GError **error)
{
  g_autoptr (GPtrArray) resources =
      keep_snapshot_list_records (task->room->room->snapshot, KEEP_KIND_RESOURCES, error);
  g_autoptr (GHashTable) nodes =
      keep_hosted_room_dup_nodes (task->room, keep_json_wrap (task->text));
  GString *out = g_string_append_c (keep_task_get_result (task), '[');

  for (guint i = 0; resources != NULL && i < resources->len; i++)
    if (keep_resource_applies (task->room, keep_record_get_json (resources->pdata[i]), nodes))
      keep_append_record (out, task->room, keep_record_get_handle (resources->pdata[i]),
                          keep_record_get_json (resources->pdata[i]));
  g_string_append_c (out, ']');
  return resources != NULL;
}

/**
 * keep_hosted_room_match_resources:
 * @nodes: (array zero-terminated=1): the ids of the nodes that the map has
 * @reply: (scope async): as for `resources.match`
 */
void
keep_hosted_room_match_resources (KeepHostedRoom *self,
                                  const char *const *nodes,
                                  KeepReplyFunc reply,
                                  gpointer user_data)
{
  GString *list = g_string_new ("[");

  for (; *nodes != NULL; nodes++)
    keep_json_append (list, "~%s", *nodes);
  keep_task_call (self, reply, user_data,
                  (KeepTask){ .run = match_resources,
                              .text = g_string_free (g_string_append_c (list, ']'), FALSE) });
}

/* @stats lie at @parent in the player. */
static gboolean
clamp_component (KeepTask *task,
                 KeepTransaction *transaction,
                 const char *component,
                 const char *parent,
                 KeepJson stats,
                 GError **error)
{
  for (KeepJsonIter iter = keep_json_iter (stats); keep_json_iter_next (&iter);)
    {
      g_autofree char *stat = keep_json_dup_string (iter.key);
      g_autofree char *pointer = NULL;
      g_autofree char *clamped = NULL;
      g_autofree char *old = NULL;
      double value;
      double least;
      double most;

      if (stat == NULL || !keep_json_get_double (iter.value, &value) ||
          !keep_profile_get_stat_range (task->host->profile, component, stat, &least, &most) ||
          (value >= least && value <= most))
        continue;
      pointer = keep_json_pointer_append (parent, stat);
      clamped = keep_text_dup_number (CLAMP (value, least, most));
      old = keep_text_dup_number (value);
      if (!keep_transaction_set_field (transaction, task->handle, pointer, clamped, error))
        return FALSE;
      keep_json_append (task->result, "~%s", pointer);
      keep_hosted_room_say (task->room,
                            g_strdup_printf (_ ("Player “%s”: %s was %s, and is clamped to %s"),
                                             task->name, pointer, old, clamped));
    }
  return TRUE;
}

/* Each member may be a component with ranges. A layout's stats may lie deeper, and go by their last
 * name. */
static gboolean
clamp_player (KeepTask *task, KeepTransaction *transaction, KeepJson player, GError **error)
{
  const char *stats = keep_profile_get_pointer (task->room->room->snapshot->profile,
                                                KEEP_KIND_PLAYERS, KEEP_ROLE_STATS);

  for (KeepJsonIter iter = keep_json_iter (player); keep_json_iter_next (&iter);)
    {
      g_autofree char *component = keep_json_dup_string (iter.key);
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, "");

      if (component != NULL &&
          !clamp_component (task, transaction, component, pointer, iter.value, error))
        return FALSE;
    }
  return stats == NULL || keep_json_pointer_depth (stats) < 2 ||
         clamp_component (task, transaction, strrchr (stats, '/') + 1, stats,
                          keep_json_lookup (player, stats), error);
}

static gboolean
join (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  KeepHostedRoom *self = task->room;
  GString *out = keep_task_get_result (task);
  g_autoptr (KeepRecord) stored = NULL;
  g_autoptr (KeepRecord) player = NULL;

  task->handle =
      keep_room_index_find (&self->index, KEEP_KIND_PLAYERS, keep_json_wrap (task->text));
  if (task->handle != 0 &&
      !keep_snapshot_look_up_record (self->room->snapshot, task->handle, &stored, error))
    return FALSE;
  keep_json_append (out, "{'clamped':[");
  if (stored != NULL && !clamp_player (task, transaction, keep_record_get_json (stored), error))
    return FALSE;
  keep_json_append (out, "],'map':");
  keep_append_map (out, self);
  if (stored == NULL)
    keep_json_append (out, ",'handle':null,'record':null}");
  else if ((player = keep_snapshot_dup_record (self->room->snapshot, task->handle, error)) != NULL)
    keep_json_append (out, ",'handle':%l,'record':%j}",
                      keep_room_index_export (&self->index, task->handle),
                      keep_record_get_json (player));
  return stored == NULL || player != NULL;
}

/* @id is a text or a number. One with a secret was stored masked. */
void
keep_hosted_room_join_by_id (KeepHostedRoom *self, KeepJson id, KeepReply reply)
{
  char *player = keep_json_dup_text (id);
  char *name = keep_name_dup_redacted (player);
  char *stored = g_str_equal (name, player) ? keep_json_dup_strict (id) : keep_json_quote (name);

  g_hash_table_add (self->players, player);
  keep_task_call (self, reply.func, reply.user_data,
                  (KeepTask){ join, .role = KEEP_TASK_INCIDENTAL, .name = name, .text = stored });
}

/**
 * keep_hosted_room_join:
 * @player: the stable id
 * @reply: (scope async): as for `players.join`
 *
 * Until the player leaves, the room is not idle.
 */
void
keep_hosted_room_join (KeepHostedRoom *self,
                       const char *player,
                       KeepReplyFunc reply,
                       gpointer user_data)
{
  g_autofree char *id = keep_json_format ("%s", player);

  keep_hosted_room_join_by_id (self, keep_json_wrap (id), (KeepReply){ reply, user_data });
}

/**
 * keep_hosted_room_leave:
 *
 * The player's record stays.
 */
void
keep_hosted_room_leave (KeepHostedRoom *self, const char *player)
{
  g_hash_table_remove (self->players, player);
  self->last_call = self->host->now;
}
