import json
from pathlib import Path

from hanoikit import Puzzle, solve

for line in Path("tasks.jsonl").read_text("utf-8").splitlines():
    task = json.loads(line)  # send task["prompt"] to your model
    moves = solve(Puzzle.from_record(task))
    for model, some in {"solver": moves, "quitter": moves[:8]}.items():
        answer = "Let me think.\n<answer>\n" + "\n".join(map(str, some)) + "\n</answer>"
        print(json.dumps(task | {"model": model, "answer": answer}))
