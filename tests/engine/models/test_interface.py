import pandas as pd
import pytest

from engine.models.base.model import WrongInputsError

MODELS = ["player_model", "availability_model", "first_games_model", "game_model", "published_models"]
MODELS += ["games_ahead_model", "season_model"]


@pytest.mark.parametrize("name", MODELS)
def test_a_loaded_model_refuses_other_inputs(snapshot, name):
    model = getattr(snapshot, name)
    first, second, *rest = model.input_names
    for columns, cause in (
        ([second, first, *rest], "another order"),
        (["other", second, *rest], f"missing.*{first}.*other"),
    ):
        with pytest.raises(WrongInputsError, match=cause):
            model.predict(pd.DataFrame(index=[0]), pd.DataFrame(0.0, [0], columns))
