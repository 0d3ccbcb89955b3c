from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "policy-net-as-target",
        "Your targets match the policy network. Take them from the target network, and make sure "
        "that it is a real copy.",
        {"affine(target_w, next_states[i], target_b)": "affine(w, next_states[i], b)"},
        of="plain",
    ),
    Mistake(
        "terminal-ignored",
        "Your targets match adding the next state's value after an episode has ended. When done "
        "is 1, the target is the reward alone.",
        {"rewards[i] if done[i] else ": ""},
        of="plain",
    ),
    Mistake(
        "copy-off-by-one",
        "Your output matches copying the network after steps 1, period + 1 and so on. Count from "
        "1, and copy after each multiple of period.",
        {"(t + 1) % period": "t % period"},
        of="plain",
    ),
    Mistake(
        "never-copied",
        "Your targets match a target network that never changes. Copy the policy network to it "
        "every period steps.",
        {"(t + 1) % period == 0": "False"},
        of="plain",
    ),
    Mistake(
        "no-eviction",
        "Your output matches a buffer that grows without limit. Beyond capacity, drop the oldest.",
        {"buffer.pop(0)": "pass"},
        of="plain",
    ),
    Mistake(
        "ring-buffer-positions",
        "Your output matches drawing by slot from a ring buffer. Position 0 is the oldest "
        "transition still held.",
        {"buffer.pop(0)": "buffer[t % capacity] = buffer.pop()"},
        of="plain",
    ),
    Mistake(
        "half-gradient",
        "Your updates match half the gradient. The derivative of a squared error e² is 2e.",
        {"rate * 2 * error": "rate * error"},
        of="plain",
    ),
]
