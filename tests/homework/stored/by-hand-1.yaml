# Never edit this file, or export-1.csv, variants-ids-1.csv and marks-1.csv beside it.
version: 1
title: Homework 4
questions:
  - {id: twice, prompt: "Double {x}.", key: 2*x, values: {x: {from: 10, to: 99}}}
  - {id: proof, prompt: Prove Sauer's lemma., by_hand: true, points: 4}
