/* The game's calls that bring back what depends on the map and the profile: players, and the state
 * of resources. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "host/keep-hosted-room-private.h"
#include "host/keep-result-json-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

static void
clear_nodes (gpointer nodes)
{
  g_hash_table_unref (*(GHashTable **) nodes);
}

static gboolean
match_resources (KeepTask *task, GError **error)
{
  GHashTable *nodes = *(GHashTable **) keep_task_get_args (task);
  KeepRoomContent *content = task->room->content;
  g_autoptr (GPtrArray) resources =
      keep_snapshot_share_records (content->room->snapshot, KEEP_KIND_RESOURCES, error);
  GString *out = g_string_append_c (keep_task_get_result (task), '[');

  for (guint i = 0; resources != NULL && i < resources->len; i++)
    {
      KeepJson json = keep_record_get_json (resources->pdata[i]);

      if (keep_resource_is_on_map (content->room->snapshot, json, nodes))
        keep_append_record (out, content, keep_record_get_handle (resources->pdata[i]), json);
    }
  g_string_append_c (out, ']');
  return resources != NULL;
}

/**
 * keep_hosted_room_match_resources:
 * @self: a hosted room
 * @nodes: (array zero-terminated=1): the ids of the nodes that the map has
 * @reply: (scope async) (closure user_data) (nullable): as for `resources.match`
 * @user_data: passed to @reply
 *
 * Lists the resources whose node the map still has. The others stay in the room.
 */
void
keep_hosted_room_match_resources (KeepHostedRoom *self,
                                  const char *const *nodes,
                                  KeepReplyFunc reply,
                                  gpointer user_data)
{
  static const KeepTaskType match_task = { .work = match_resources,
                                           .clear_args = clear_nodes,
                                           .args_size = sizeof (GHashTable *) };
  GHashTable *ids;

  g_return_if_fail (keep_hosted_room_has_host (self));
  g_return_if_fail (nodes != NULL);

  ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (; *nodes != NULL; nodes++)
    g_hash_table_add (ids, g_strdup (*nodes));
  keep_hosted_room_call (self, &match_task, &ids, (KeepReply){ reply, user_data });
}

/* A player whose stats are being brought within the profile's ranges. */
typedef struct
{
  KeepRoomContent *content;
  KeepTransaction *transaction;
  KeepHandle handle;
  const char *name;
  GString *out; /* gets the pointers to what was clamped */
} Clamping;

/* @stats lie at @parent in the player. */
static gboolean
clamp_component (const Clamping *clamping,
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
          !keep_profile_get_stat_range (clamping->content->context->profile, component, stat,
                                        &least, &most) ||
          (value >= least && value <= most))
        continue;
      pointer = keep_json_pointer_append (parent, stat);
      clamped = keep_text_dup_number (CLAMP (value, least, most));
      old = keep_text_dup_number (value);
      if (!keep_transaction_set_field (clamping->transaction, clamping->handle, pointer, clamped,
                                       error))
        return FALSE;
      keep_json_append (clamping->out, "~%s", pointer);
      keep_room_content_log (clamping->content, _ ("Player “%s”: %s was %s, and is clamped to %s"),
                             clamping->name, pointer, old, clamped);
    }
  return TRUE;
}

/* Each member of a player may be a component that the profile has ranges for. A layout may put the
 * stats deeper; their ranges then go by the last name in their pointer. */
static gboolean
clamp_player (const Clamping *clamping, KeepJson player, GError **error)
{
  const char *stats = keep_profile_get_pointer (clamping->content->room->snapshot->profile,
                                                KEEP_KIND_PLAYERS, KEEP_ROLE_STATS);

  for (KeepJsonIter iter = keep_json_iter (player); keep_json_iter_next (&iter);)
    {
      g_autofree char *component = keep_json_dup_string (iter.key);
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, "");

      if (component != NULL && !clamp_component (clamping, component, pointer, iter.value, error))
        return FALSE;
    }
  return stats == NULL || keep_json_pointer_depth (stats) < 2 ||
         clamp_component (clamping, strrchr (stats, '/') + 1, stats,
                          keep_json_lookup (player, stats), error);
}

typedef struct
{
  char *id;   /* as JSON, the way that it is stored */
  char *name; /* for the log */
} Join;

static void
clear_join (gpointer data)
{
  Join *args = data;

  g_free (args->id);
  g_free (args->name);
}

static gboolean
join (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  const Join *args = keep_task_get_args (task);
  KeepRoomContent *content = task->room->content;
  KeepHandle handle =
      keep_room_index_find (content->index, KEEP_KIND_PLAYERS, keep_json_wrap (args->id));
  GString *out = keep_task_get_result (task);
  Clamping clamping = { content, transaction, handle, args->name, out };
  g_autoptr (KeepRecord) stored = NULL;
  g_autoptr (KeepRecord) clamped = NULL;

  if (handle != 0 &&
      !keep_snapshot_look_up_record (content->room->snapshot, handle, &stored, error))
    return FALSE;
  keep_json_append (out, "{'clamped':[");
  if (stored != NULL && !clamp_player (&clamping, keep_record_get_json (stored), error))
    return FALSE;
  keep_json_append (out, "],'map':");
  keep_append_map (out, content);
  if (stored == NULL)
    {
      keep_json_append (out, ",'handle':null,'record':null}");
      return TRUE;
    }
  clamped = keep_snapshot_dup_record (content->room->snapshot, handle, error);
  if (clamped != NULL)
    keep_json_append (out, ",'handle':%l,'record':%j}",
                      keep_room_index_export (content->index, handle),
                      keep_record_get_json (clamped));
  return clamped != NULL;
}

/* @id is a text or a number. An id that holds a secret was stored masked, and is looked up so. */
void
keep_hosted_room_join_by_id (KeepHostedRoom *self, KeepJson id, KeepReply reply)
{
  static const KeepTaskType join_task = {
    .edit = join, .clear_args = clear_join, .args_size = sizeof (Join), .role = KEEP_TASK_INCIDENTAL
  };
  char *player = keep_json_dup_text (id);
  char *name = keep_name_dup_redacted (player);
  char *stored = g_str_equal (name, player) ? keep_json_dup_strict (id) : keep_json_quote (name);

  g_hash_table_add (self->players, player);
  keep_hosted_room_call (self, &join_task, &(Join){ stored, name }, reply);
}

/**
 * keep_hosted_room_join:
 * @self: a hosted room
 * @player: the player's stable id
 * @reply: (scope async) (closure user_data) (nullable): as for `players.join`
 * @user_data: passed to @reply
 *
 * Brings a player's record back, with its stats clamped to the profile's ranges. Until the player
 * leaves, the room is not idle.
 */
void
keep_hosted_room_join (KeepHostedRoom *self,
                       const char *player,
                       KeepReplyFunc reply,
                       gpointer user_data)
{
  g_autofree char *id = NULL;

  g_return_if_fail (keep_hosted_room_has_host (self));
  g_return_if_fail (player != NULL);

  id = keep_json_format ("%s", player);
  keep_hosted_room_join_by_id (self, keep_json_wrap (id), (KeepReply){ reply, user_data });
}

/**
 * keep_hosted_room_leave:
 * @self: a hosted room
 * @player: the id that the player joined with
 *
 * Notes that a player has left, so that the room can become idle. The player's record stays.
 */
void
keep_hosted_room_leave (KeepHostedRoom *self, const char *player)
{
  g_return_if_fail (keep_hosted_room_has_host (self));
  g_return_if_fail (player != NULL);

  g_hash_table_remove (self->players, player);
  self->last_call = self->context->now;
}
