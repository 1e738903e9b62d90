model: room.txt
table: [states, actions]
samples: [20, 100000]
