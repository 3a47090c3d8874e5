"""Well-known places, which tell "I moved to Berlin" from "I moved to Linux"."""


def _names(text: str) -> frozenset[str]:
    return frozenset(name.replace("_", " ") for name in text.split())


COUNTRIES = _names(
    """argentina australia austria belgium brazil bulgaria canada chile china colombia croatia
    czechia denmark egypt england estonia finland france germany greece hungary iceland india
    indonesia ireland israel italy japan kenya korea malaysia mexico morocco netherlands new_zealand
    nigeria norway pakistan peru philippines poland portugal romania russia scotland south_africa
    spain sweden switzerland taiwan thailand turkey uk ukraine us usa vietnam wales"""
)
CITIES = _names(
    """amsterdam ankara antwerp athens atlanta auckland austin bangalore bangkok barcelona basel
    beijing belfast belgrade bengaluru bergen berlin bern birmingham bogota bologna bordeaux boston
    brighton brisbane bristol brooklyn brussels bucharest budapest buenos_aires cairo calgary
    cambridge cape_town cardiff chennai chicago cologne copenhagen dallas delhi denver detroit
    dresden dubai dublin dusseldorf edinburgh florence frankfurt geneva ghent glasgow gothenburg
    graz hamburg hanoi helsinki hong_kong houston hyderabad istanbul jakarta johannesburg krakow
    kuala_lumpur kyiv kyoto lagos leeds leipzig lima lisbon liverpool ljubljana london los_angeles
    lyon madrid malmo manchester manila marseille melbourne mexico_city miami milan minneapolis
    montreal moscow mumbai munich nairobi naples nashville new_york nyc osaka oslo ottawa oxford
    paris perth philadelphia pittsburgh portland porto prague pune riga rio_de_janeiro rome
    rotterdam san_diego san_francisco santiago sao_paulo seattle seoul seville shanghai sheffield
    shenzhen singapore sofia stockholm stuttgart sydney taipei tallinn tel_aviv tokyo toronto
    toulouse turin utrecht valencia vancouver vienna vilnius warsaw wellington zagreb zurich"""
)
