from cortive_kit import Gate, Verdict, hookimpl


@hookimpl
def cortive_gates():
    yield Gate("evidence", lambda g: Verdict(g.scores[:1], ""))
