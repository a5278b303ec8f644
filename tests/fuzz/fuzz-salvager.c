/* Any bytes as a damaged file: with no layout, or in one of a game's, and perhaps with a backup to
 * fill from. The result must be strict JSON, or be refused for a reason of its content. */

#include "config.h"

#include "fuzz.h"
#include "profile/keep-profile-private.h"
#include "repair/keep-repair-layout-private.h"
#include "repair/keep-repair-private.h"
#include "repair/keep-repair-text-private.h"
#include "repair/salvage/keep-cursor-private.h"
#include "repair/tree/keep-partial-node-private.h"
#include "repair/tree/keep-tree-salvage-private.h"

/* A layout of each form, and a save in it. They have ' for ". */
static const struct
{
  const char *layout;
  const char *save;
} games[] = {
  { "{'layers':[{'at':'/map/{y}/{x}'}],'records':[{'kind':'players','at':'/player'}]}",
    "{'width':3,'height':2,'map':[[1,2,3],[4,5,6]],'player':{'name':'Ana'}}" },
  { "{'layers':[{'at':'/{y}/cells/{x}','tile':'/t','x':'/x'}]}",
    "[{'cells':[{'t':'a','x':0},null]},{'cells':[{'t':'b','x':0},{'t':'air','x':1}]}]" },
  { "{'layers':[{'at':'/tiles/{i}','width':'/width'},{'id':'b','at':'/rows/{y}/{x}'}]}",
    "{'width':2,'tiles':'0110','rows':['ab','c ']}" },
  { "{'layers':[{'at':'/runs/{i}','tile':'/0','count':'/1','width':4}]}",
    "{'runs':[['dirt',5],'air',['ice',2]]}" },
  { "{'layers':[{'at':'/cells/*','x':'/0','y':'/1','w':'/2','tile':'/3'},{'id':'b','at':'/at/"
    "{x},{y}'}]}",
    "{'cells':[[0,0,2,7],[3,1,1,8]],'at':{'0,0':1,'2,-1':4}}" },
  { "{'layers':[{'chunks':{'at':'/chunks/*','x':'/x','y':'/y','size':[2,2]},'at':'/tiles/{i}'}],"
    "'records':[{'kind':'mobs','at':'/chunks/*/mobs/*','id':'/id'}]}",
    "{'chunks':[{'x':0,'y':0,'tiles':[1,2,3,4],'mobs':[{'id':1}]},{'x':1,'y':0,'tiles':[5,6,7,8]}]"
    "}" },
  { "{'rooms':{'at':'/levels/{id}'},'layers':[{'at':'{room}/tiles/{i}','width':'{room}/w'}],"
    "'records':[{'kind':'mobs','at':'/mobs/{id}','where':{'/in':'{room}'}}]}",
    "{'levels':{'a':{'w':2,'tiles':[1,2]},'b':{'w':1,'tiles':[3,4]}},'mobs':{'m':{'in':'a'}}}" },
};

static char *
dup_json (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

static void
assert_strict (const char *text, gsize length)
{
  KeepJson value;

  g_assert_true (keep_json_parse (text, (gssize) length, &value, NULL));
  g_assert_false (keep_json_has_comment (text, text + length));
}

static void
repair (GBytes *text, KeepProfile *profile)
{
  KeepRepairChoices choices = { .document = (int) (g_bytes_get_size (text) % 3) };
  g_autoptr (KeepRepair) self = keep_repair_allocate ("a.json", profile, &choices, NULL);
  g_autoptr (GError) error = NULL;

  if (!keep_repair_salvage (self, text, &error))
    g_assert_cmpstr (keep_error_is_damage (error) ? error->message : NULL, ==, NULL);
  else if (self->room != NULL)
    {
      g_autoptr (GBytes) written = keep_snapshot_dup_text (self->room->snapshot, NULL, NULL);

      if (written != NULL)
        assert_strict (g_bytes_get_data (written, NULL), g_bytes_get_size (written));
      if (!keep_profile_has_games_layout (self->room->snapshot->profile))
        assert_round_trip (self->room);
    }
}

static void
fill (GBytes *text, KeepProfile *profile, const char *save)
{
  static const char *everything[] = { "all", NULL };
  g_autoptr (KeepLayout) layout = keep_layout_new_for_all_rooms (profile->layout, TRUE);
  g_auto (KeepSalvage) salvage = { keep_bytes_get_span (text), profile };
  g_auto (KeepTreeSalvage) tree = { &salvage, layout, .example = keep_json_wrap (save),
                                    .old = keep_json_wrap (save), .fill = (GStrv) everything };

  g_assert_true (keep_tree_salvage_run (&tree, NULL));
  assert_strict (salvage.room->str, salvage.room->len);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) text = g_bytes_new (data, size);
  gsize game = size % G_N_ELEMENTS (games);
  g_autofree char *layout = dup_json (games[game].layout);
  g_autofree char *save = dup_json (games[game].save);
  g_autoptr (KeepProfile) profile =
      keep_profile_new_with_layout (get_profile (), layout, KEEP_LAYOUT_SAVED, NULL);
  gsize length = strlen (save);
  g_autoptr (GBytes) spoiled = NULL;
  char *copy = g_strdup (save);

  /* Pairs of bytes say where the save gets which byte, which keeps most of its shape. */
  for (gsize i = 0; i + 1 < MIN (size, 32); i += 2)
    copy[data[i] % length] = (char) data[i + 1];
  spoiled = g_bytes_new_take (copy, size > 32 ? 1 + data[32] % length : length);

  repair (text, get_profile ());
  repair (text, profile);
  repair (spoiled, profile);
  fill (text, profile, save);
  fill (spoiled, profile, save);
  return 0;
}
