model: room.txt
table: [states, actions]
samples: 1500
