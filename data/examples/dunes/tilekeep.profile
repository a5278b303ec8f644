{
  "name": "Dunes",
  "tileSize": 16,
  "view": "top",
  "generators": {
    "dunes": {
      "command": ["node", "generator.mjs"],
      "stamp": "dunes/1",
      "size": {"w": 512, "h": 512}
    }
  },
  "tileFields": {
    "type": {"shift": 0, "bits": 8},
    "flipX": {"shift": 8},
    "flipY": {"shift": 9},
    "variant": {"shift": 10, "bits": 2},
    "damage": {"shift": 12, "bits": 4}
  },
  "tilesets": {
    "art": {"image": "art.png", "margin": 1, "spacing": 2, "colorKey": "#ff00ff"}
  },
  "tiles": [
    {"id": 1, "name": "Sand", "tileset": "art", "cell": 0},
    {"id": 2, "name": "Dune", "tileset": "art", "cell": 1},
    {"id": 3, "name": "Rock", "tileset": "art", "cell": 2, "solid": true},
    {"id": 4, "name": "Spring", "tileset": "art", "cell": 3, "solid": true},
    {"id": 5, "name": "Grass", "tileset": "art", "cell": 4},
    {"id": 6, "name": "Palm", "tileset": "art", "cell": 5, "solid": true},
    {"id": 7, "name": "Cactus", "tileset": "art", "cell": 6, "solid": true},
    {"id": 8, "name": "Mud wall", "tileset": "art", "cell": 7, "solid": true},
    {"id": 9, "name": "Carpet", "tileset": "art", "cell": 8}
  ],
  "sprites": {
    "player": {"tileset": "art", "cell": 9},
    "camel": {"tileset": "art", "cell": 10, "size": {"w": 32, "h": 32}},
    "tent": {"tileset": "art", "cell": 11, "size": {"w": 48, "h": 48}},
    "jar": {"tileset": "art", "cell": 12}
  },
  "blueprints": {
    "camel": {"persist": true, "record": {"pos": {}, "camel": {"load": 0}}},
    "tent": {"kind": "structures", "record": {"type": "tent", "pos": {}, "health": 100}},
    "jar": {"kind": "containers", "record": {"type": "jar", "pos": {}, "inventory": []}}
  },
  "components": {"camel": {}, "whirlwind": {"transient": true}, "body": {"runtime": true}},
  "items": {"date": {"stack": 50}, "salt": {"stack": 20}, "waterskin": {"stack": 1}},
  "stats": {"survival": {"health": {"min": 0, "max": 100}, "thirst": {"min": 0, "max": 100}}},
  "plugins": ["caravans", "sandstorms"],
  "hoursPerDay": 2,
  "mapRegistry": "maps.json",
  "allowSecrets": ["/containers/*/lock/password"],
  "migrations": [
    {"for": "players", "to": 2, "steps": [
      {"op": "move", "at": "/hp", "to": "/survival/health"},
      {"op": "default", "at": "/survival/thirst", "value": 100},
      {"op": "map", "at": "/inventory/*/item", "values": {"canteen": "waterskin"}}
    ]},
    {"component": "camel", "to": 2, "steps": [
      {"op": "rename", "at": "/cargo", "to": "load"},
      {"op": "remove", "at": "/mood"}
    ]},
    {"for": "terrain", "to": 2, "steps": [{"op": "remap", "values": {"20": 8, "21": 9}}]}
  ]
}
