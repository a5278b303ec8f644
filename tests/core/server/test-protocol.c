/* JSON-RPC as a game and a client on the socket speak it. */

#include "config.h"

#include "rpc/keep-rpc-client-private.h"
#include "server/served.h"

#define ROOM "{'v':1,'id':'farm','seed':1,'terrain':[[1,1,3]],'players':[{'id':'p'}]}"

static Served *
serve_farm (void)
{
  g_mkdir_with_parents (scratch_path ("rooms"), 0700);
  write_scratch ("rooms/farm.json", json (ROOM));
  return served_start (builtin_profile ());
}

static void
assert_answer (Served *server, const char *line, const char *part)
{
  g_autofree char *answer = NULL;

  served_send (server, line);
  answer = served_read_answer (server);
  assert_contains (answer, json (part));
}

static void
test_faulty_messages (void)
{
  static const char *const cases[][2] = {
    { "{'id':", "'id':null,'error':{'code':-32700," },
    { "7", "'id':null,'error':{'code':-32600," },
    { "[]", "'id':null,'error':{'code':-32600," },
    { "{'id':1}", "'id':1,'error':{'code':-32600," },
    { "{'id':'a','method':'nothing'}", "'id':'a','error':{'code':-32601," },
    { "{'id':1,'method':'room.get','params':['farm']}", "-32602,'message':'“params” must be" },
    { "{'id':1,'method':'room.get','params':{'rom':'farm'}}", "has no param “rom”; it takes room" },
    { "{'id':1,'method':'room.get','params':{}}", "-32602,'message':'“room” must be a text" },
    { "{'id':1,'method':'room.get','params':{'room':'x'}}", "'code':1006," },
    { "{'id':1,'method':'saving.set','params':{'on':1}}", "“on” must be true or false" },
    { "{'id':1,'method':'chunks.get','params':{'room':'farm','x':0.5,'y':0}}", "“x” must be an" },
    { "{'id':1,'method':'terrain.edits','params':{'room':'farm','rect':[1]}}", "“rect” must be" },
    { "{'id':1,'method':'terrain.set','params':{'room':'farm','edits':[[1,1]]}}", "“edits” must" },
    { "{'id':1,'method':'records.remove','params':{'room':'farm','handle':0}}", "“handle” must" },
  };
  g_autoptr (Served) server = serve_farm ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_answer (server, cases[i][0], cases[i][1]);
  assert_taken (served_call (server, "rooms.list", "[]"),
                "[{'id':'farm','persistent':true,'dirty':false}]");
}

static void
test_only_requests_are_answered (void)
{
  g_autoptr (Served) server = serve_farm ();

  served_send (server, " \t\r");
  served_send (server, "{'method':'nothing'}");
  served_send (server, "[{'method':'terrain.set','params':{'room':'farm','edits':[[2,1,4]]}}]");
  assert_answer (server,
                 "{'id':18446744073709551615,'method':'terrain.edits','params':{'room':'farm'}}",
                 "{'jsonrpc':'2.0','id':18446744073709551615,'result':[[1,1,3],[2,1,4]]}");
}

static void
test_a_refused_call_refuses_its_batch (void)
{
  g_autoptr (Served) server = serve_farm ();

  assert_answer (server,
                 "[{'id':1,'method':'terrain.set','params':{'room':'farm','edits':[[2,1,4]]}},"
                 "{'id':2,'method':'terrain.sett','params':{'room':'farm'}}]",
                 "'id':1,'error':{'code':1013,");
  assert_taken (served_call (server, "terrain.edits", "{'room':'farm'}"), "[[1,1,3]]");
}

static void
test_the_game_vetoes_a_save (void)
{
  g_autoptr (Served) server = serve_farm ();
  g_autofree char *question = NULL;

  served_do (server, "chunks.ask", "{'on':true}");
  served_do (server, "terrain.set", "{'room':'farm','edits':[[2,1,4]]}");
  served_send (server, "{'id':9,'method':'save','params':{'room':'farm'}}");
  question = served_await (server, "chunks.saving");
  assert_contains (question, json ("'id':1,"));
  assert_answer (server, "{'id':1,'result':{'veto':true}}", "'id':9,'error':");
  served_do (server, "chunks.ask", "{'on':false}");
}

static char *
call (KeepRpcClient *client, const char *method, const char *params, GError **error)
{
  return keep_rpc_client_call (client, method, json (params), NULL, error);
}

static void
test_a_client_is_not_the_game (void)
{
  g_autoptr (Served) server = serve_farm ();
  g_autoptr (KeepRpcClient) client = keep_rpc_client_new (server->folder, NULL);

  assert_fails (call (client, "terrain.set", "{'room':'farm','edits':[]}", &error),
                KEEP_ERROR_INVALID, "Only the game may call");
  assert_taken (call (client, "terrain.edits", "{\n'room':'farm'}", NULL), "[[1,1,3]]");
}

static void
test_faulty_reads_of_snapshots (void)
{
  static const char *const cases[][3] = {
    { "live.follow", "{'file':'farm.json'}", "follows a room already" },
    { "snapshot.listChunks", "{'snapshot':2}", "no such snapshot" },
    { "snapshot.listChunks", "{}", "“snapshot” must be an integer" },
    { "snapshot.findSpots", "{'snapshot':1,'kind':7}", "no such kind" },
    { "snapshot.listRecords", "{'snapshot':1,'kind':-1,'from':0}", "no such kind" },
    { "snapshot.chunks", "{'snapshot':1,'keys':1}", "“keys” must be a text" },
    { "snapshot.chunks", "{'snapshot':1,'keys':''}", "packed list" },
    { "snapshot.records", "{'snapshot':1,'keys':'////'}", "packed list" },
    { "live.apply", "{'changes':7}", "not a change set" },
  };
  g_autoptr (Served) server = serve_farm ();
  g_autoptr (KeepRpcClient) client = keep_rpc_client_new (server->folder, NULL);

  assert_fails (call (client, "live.changes", "{}", &error), KEEP_ERROR_INVALID, "first");
  g_free (call (client, "live.follow", "{'file':'farm.json'}", NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fails (call (client, cases[i][0], cases[i][1], &error), KEEP_ERROR_INVALID, cases[i][2]);
  assert_taken (call (client, "snapshot.listRecords", "{'snapshot':1,'kind':1,'from':9}", NULL),
                "'CQ=='");
  assert_taken (call (client, "snapshot.release", "{'snapshot':1}", NULL), "null");
  assert_fails (call (client, "snapshot.listChunks", "{'snapshot':1}", &error), KEEP_ERROR_INVALID,
                "no such snapshot");
  assert_answer (server, "[{'id':1,'method':'snapshot.release','params':{'snapshot':1}}]",
                 "cannot be part of a batch");
}

/* The game is asked before the save that the change needs, and does not answer yet. */
static void
test_a_read_does_not_wait_behind_a_save (void)
{
  g_autoptr (Served) server = serve_farm ();
  g_autoptr (KeepRpcClient) client = keep_rpc_client_new (server->folder, NULL);
  g_autoptr (KeepRpcCall) change = NULL;
  KeepJson result;

  served_do (server, "chunks.ask", "{'on':true}");
  g_free (call (client, "live.follow", "{'file':'farm.json'}", NULL));
  change = keep_rpc_client_send (
      client, "live.apply", json ("{'changes':{'terrain':[[2,1,1,null,4]]},'sameHandles':true}"),
      NULL, NULL);
  g_free (served_await (server, "chunks.saving"));
  g_mutex_lock (&server->tick_lock);
  assert_taken (call (client, "snapshot.measureLayer", "{'snapshot':1}", NULL), "'AQICAgI='");
  g_assert_false (keep_rpc_call_wait (change, 0, NULL, &result, NULL));
  g_mutex_unlock (&server->tick_lock);
  served_do (server, "chunks.ask", "{'on':false}");
  assert_ok (keep_rpc_call_wait (change, G_MAXINT64, NULL, &result, &error));
}

/* Each of them must give its place back, and there are at most 64. */
static void
test_many_clients_one_after_another (void)
{
  g_autoptr (Served) server = serve_farm ();

  for (int i = 0; i < 70; i++)
    {
      g_autoptr (KeepRpcClient) client = keep_rpc_client_new (server->folder, NULL);
      g_autofree char *description = call (client, "live.follow", "{'file':'farm.json'}", NULL);

      assert_contains (description, json ("'snapshot':1,"));
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/protocol/faulty-messages", test_faulty_messages);
  add_test ("/protocol/only-requests-are-answered", test_only_requests_are_answered);
  add_test ("/protocol/a-refused-call-refuses-its-batch", test_a_refused_call_refuses_its_batch);
  add_test ("/protocol/the-game-vetoes-a-save", test_the_game_vetoes_a_save);
  add_test ("/protocol/a-client-is-not-the-game", test_a_client_is_not_the_game);
  add_test ("/protocol/faulty-reads-of-snapshots", test_faulty_reads_of_snapshots);
  add_test ("/protocol/a-read-does-not-wait-behind-a-save",
            test_a_read_does_not_wait_behind_a_save);
  add_test ("/protocol/many-clients-one-after-another", test_many_clients_one_after_another);
  return g_test_run ();
}
