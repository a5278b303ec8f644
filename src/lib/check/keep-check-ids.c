/* The rules for ids, and for the owners that name them. The number 7 and the text "7" are different
 * ids, which some games take for one. */

#include "config.h"

#include "check/keep-check-ids-private.h"
#include "check/keep-checker-private.h"
#include "check/keep-report-private.h"
#include "edit/keep-transaction-private.h"

/* One spelling for each id: a letter for its type, and then its text. NULL if it is no id. */
static char *
dup_key (KeepJson id)
{
  g_autofree char *text = NULL;
  gint64 whole;

  if (keep_json_get_kind (id) == KEEP_JSON_NUMBER && keep_json_get_int (id, &whole))
    return g_strdup_printf ("n%" G_GINT64_FORMAT, whole);
  text = keep_json_get_kind (id) == KEEP_JSON_STRING ? keep_json_dup_key (id)
                                                     : keep_json_dup_text (id);
  return text != NULL && *text != '\0'
             ? g_strconcat (keep_json_get_kind (id) == KEEP_JSON_STRING ? "t" : "n", text, NULL)
             : NULL;
}

/* Whether @ids has the same text as the other type. */
static gboolean
has_lookalike (GHashTable *ids, char *key)
{
  char type = *key;
  gboolean is_there;

  *key = type == 't' ? 'n' : 't';
  is_there = g_hash_table_contains (ids, key);
  *key = type;
  return is_there;
}

static void
add_owner (KeepChecker *self, KeepKind kind, KeepJson record, KeepRole role)
{
  char *key = dup_key (keep_profile_find_field (self->profile, kind, record, role));

  if (key != NULL)
    g_hash_table_add (self->owners, key);
}

/* Owners are judged only in a room that keeps its players. In a game's layout an owner may also be
 * a player's name, or a record of another kind, such as a guild. */
gboolean
keep_gather_owners (KeepChecker *self, GError **error)
{
  gboolean is_games = keep_profile_has_games_layout (self->profile);

  if (is_games ? self->snapshot->n_records[KEEP_KIND_PLAYERS] == 0 ||
                     !keep_profile_kind_needs_id (self->profile, KEEP_KIND_PLAYERS)
               : keep_json_get_kind (keep_json_member (self->snapshot->header, "players")) !=
                     KEEP_JSON_ARRAY)
    return TRUE;
  self->owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (KeepKind kind = 0; kind < self->snapshot->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records =
          kind == KEEP_KIND_PLAYERS || kind >= KEEP_N_OWN_KINDS
              ? keep_snapshot_share_records (self->snapshot, kind, error)
              : g_ptr_array_new ();

      if (records == NULL)
        return FALSE;
      for (guint i = 0; i < records->len; i++)
        {
          add_owner (self, kind, keep_record_get_json (records->pdata[i]), KEEP_ROLE_ID);
          if (is_games && kind == KEEP_KIND_PLAYERS)
            add_owner (self, kind, keep_record_get_json (records->pdata[i]), KEEP_ROLE_NAME);
        }
    }
  return TRUE;
}

/* Games write 0 or -1 for nobody. */
static gboolean
is_nobody (KeepChecker *self, KeepJson owner)
{
  gint64 number;

  return keep_profile_has_games_layout (self->profile) && keep_json_get_int (owner, &number) &&
         number <= 0;
}

void
keep_check_owner (KeepChecker *self, const KeepCheckedPart *part)
{
  const KeepNode *owner =
      self->owners != NULL ? keep_checker_find_field (self, part, KEEP_ROLE_OWNER) : NULL;
  g_autofree char *key = dup_key (keep_node_get_json (owner));
  g_autofree char *word = NULL;

  if (key == NULL || g_hash_table_contains (self->owners, key) ||
      is_nobody (self, keep_node_get_json (owner)))
    return;
  word = keep_node_dup_word (owner);
  if (!has_lookalike (self->owners, key))
    keep_checker_add (self, "unknown-owner", owner,
                      _ ("The owner “%s” is not one of the room’s players"), word);
  else if (g_strcmp0 (keep_profile_get_pointer (self->profile, KEEP_KIND_PLAYERS, KEEP_ROLE_ID),
                      "/" KEEP_KEY_MEMBER) != 0)
    keep_checker_add (self, "owner-type", owner,
                      *key == 't'
                          ? _ ("The owner “%s” is a text, but that player’s id is a number")
                          : _ ("The owner “%s” is a number, but that player’s id is a text"),
                      word);
}

/* A player's and a resource's id means something to the game, so we make none up for them. An id
 * that was a number stays one. */
static void
offer_new_id (KeepChecker *self, KeepFinding *finding, KeepKind kind, const KeepNode *old)
{
  if (kind == KEEP_KIND_PLAYERS || kind == KEEP_KIND_RESOURCES || kind == KEEP_KIND_CHUNKS)
    return;
  keep_finding_set_fix (finding,
                        keep_node_get_type (old) == KEEP_JSON_NUMBER
                            ? g_strdup_printf ("%d", g_random_int_range (1 << 24, G_MAXINT32))
                            : keep_make_id (self->profile, kind));
}

static void
report_missing_id (KeepChecker *self, const KeepCheckedPart *part, const KeepNode *node)
{
  KeepFinding *finding =
      keep_checker_add (self, "missing-id", node != NULL ? node : part->node,
                        _ ("This record needs an id that is a text or a number"));

  if (node == NULL)
    {
      const char *pointer = keep_profile_get_pointer (self->profile, part->kind, KEEP_ROLE_ID);
      g_autofree char *field = finding->field;

      finding->field = g_strconcat (field, pointer, NULL);
      keep_finding_set_pointer (finding, g_strconcat (finding->pointer, pointer, NULL));
    }
  offer_new_id (self, finding, part->kind, NULL);
}

/* A duplicate that holds goods is offered no new id, since the game would then count those goods
 * twice. */
static void
report_repeated_id (KeepChecker *self,
                    const KeepCheckedPart *part,
                    const KeepNode *node,
                    const char *word,
                    gboolean is_copy)
{
  gboolean copies_goods = is_copy && keep_checker_holds_goods (self, part->node);
  KeepFinding *finding = keep_checker_add (
      self, "repeated-id", node,
      copies_goods ? _ ("This is a copy of the earlier record “%s”, goods and all")
                   : _ ("An earlier record of this kind is also “%s”"),
      word);

  if (!copies_goods)
    offer_new_id (self, finding, part->kind, node);
}

void
keep_check_id (KeepChecker *self, const KeepCheckedPart *part)
{
  gboolean is_chunk = part->kind == KEEP_KIND_CHUNKS && part->position != NULL;
  const KeepNode *node = is_chunk ? part->node : keep_checker_find_field (self, part, KEEP_ROLE_ID);
  g_autofree char *key = is_chunk ? g_strdup_printf ("c%.0f,%.0f", part->x / KEEP_CHUNK_SIZE,
                                                     part->y / KEEP_CHUNK_SIZE)
                                  : dup_key (keep_node_get_json (node));
  GHashTable **ids = &self->ids[part->kind];
  g_autofree char *word = NULL;
  const KeepJson *earlier;

  if (key == NULL && keep_checker_is_ours (self, part->kind) &&
      keep_profile_kind_needs_id (self->profile, part->kind))
    report_missing_id (self, part, node);
  /* A child's id need only tell it from its siblings. A key is checked as a member's name. */
  if (key == NULL || part->is_child || keep_json_is_string (node->key, KEEP_KEY_MEMBER))
    return;
  if (*ids == NULL)
    *ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  earlier = g_hash_table_lookup (*ids, key);
  if (earlier != NULL || (!is_chunk && has_lookalike (*ids, key)))
    word = is_chunk ? g_strdup (key + 1) : keep_node_dup_word (node);
  if (earlier != NULL)
    report_repeated_id (self, part, node, word,
                        keep_json_means_same (KEEP_JSON_NONE, *earlier, part->node->value));
  else if (word != NULL)
    keep_checker_add (self, "alike-ids", node,
                      _ ("One record of this kind has the number %1$s for its id, and one the text "
                         "“%1$s”, which a game may take for the same"),
                      word);
  if (earlier == NULL)
    g_hash_table_insert (*ids, g_steal_pointer (&key),
                         g_memdup2 (&part->node->value, sizeof (KeepJson)));
}
