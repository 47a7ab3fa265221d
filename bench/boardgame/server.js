// node server.js PORT DATABASE_URL
const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");

const [port, database] = process.argv.slice(2);

const count = {
  name: "count",
  // One string is the cheapest 2 KB there is to copy and to parse.
  setup: () => ({ count: 0, ballast: "x".repeat(2048) }),
  moves: {
    add: ({ G }) => {
      G.count += 1;
    },
  },
  // Or each move would store another copy of the state.
  disableUndo: true,
};

const db = new PostgresStore(database, { logging: false });
Server({ games: [count], db, origins: false }).run({ port: { host: "127.0.0.1", port: Number(port) } });
