"""Korean. Its words are a stem with particles and endings, and a line may end between any two syllables."""

from dataclasses import replace

from linemend.text.languages.cjk import CHINESE
from linemend.text.languages.profile import words

_FINAL = words(
    """을 를 은 는 의 가 이 에 와 과 도 로 으로 에서 에게 께서 부터 까지 보다 처럼 마다 만 나 이나
    라도 든지 고 며 으며 면 으면 면서 서 어서 아서 지만 는데 도록 려면 으려면 려고 거나
    므로 으므로 게 지 야 어야 아야 다 니다 습니다 합니다 입니다 됩니다 십시오 세요 요
    한다 된다 는다 다고 라고 다는 라는 다면 라면 한 할 된 될 인 던 해 하여 해서 해야 어 아 여 히"""
)
_PARTICLES = words("는 은 도 만 의 를 을 요 서 부터 까지 나")
_INNER = words("하 되 돼 했 됐 였 었 았 겠 시 으 들 적 성 화 기 음 함 됨 임 시키 시킬 시킨 스럽 란 엔 뿐 씩")

KOREAN = replace(CHINESE, code="ko", suffixes=_FINAL | _INNER, final_suffixes=_FINAL, particles=_PARTICLES)
