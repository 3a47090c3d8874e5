"""Words that speak for or against a secret nearby. One with * may be any part of a longer word."""

import functools

from ._label_search import kind_of
from ._ordinary import UNITS
from ._patterns import rule
from ._shapes import TOKEN
from ._vocabulary import NUMBER_WORDS, TOPICS, Kind

_CUES = {
    "other": """
        public* order ordered booking booked reservation confirmation reference ref tracking parcel
        invoice receipt ticket case claim policy serial s/n sn imei mac vin reg plate model part sku
        isbn asin item product version firmware build release commit hash checksum sha sha1 sha256
        md5 md5sum sha256sum digest fingerprint etag integrity id ids uuid guid trace identifier
        request job transaction txn tx customer member membership employee student flight train bus
        seat suite route postcode zipcode postal street road avenue application count nonce
        hausnummer dialling quoting contract object certificate websocket* ending endet terminant
        terminada p.o tel call fax promo coupon voucher discount checkout offer referral status port
        video playlist branch tag image container publishable meeting issue bug pr revision merged
        deployed slug colour color page chapter course barcode loyalty pnr zip locator shipment
        delivery courier rma po score warranty scored built painting fault failed showing shows
        erreur unit section between platform floor size width height weighs ral postleitzahl mileage
        reading odometer frame article address cache record permit patient frequent doc document
        zimmer chambre habitación przesyłk* revert bestell* buchung* rechnung* sendung* kunden*
        serien* fehler* commande réservation facture colis suivi référence dossier pedido reserva
        factura referencia rastreio seguimiento localizador ordine prenotazione encomenda zamówieni*
        sipariş заказ* брон* трек* ошибк* индекс 订单* 单号* 编码* 型号* 型番* 注文* 予約* 郵便*
        追跡* 주문* 예약* 운송장* الطلب flat apartment house no nr stand extension ext dealer paint
        year mobile landline telephone telefon* téléphone teléfono festnetz rufnummer wohnung jahr
        vorgang* modell* artikel* auftrag* vertrag* zähler* gutschein* rabatt* flug gleis straße
        strasse plz appartement étage rue vol modèle série contrat compteur client calle piso vuelo
        modelo serie contrato contador cliente descuento error año
    """,
    "money": """
        fee budget bill charged kostet coûte cuesta стоит price cost quote total amount paid balance
        quoted rent much quid spent pay owe sold deposit preis miete prix coûté precio costó refund
        limit bought buy cheaper salary euro gekostet gekauft bezahlt teuer angebot acheté payé
        payer devis loyer combien compré pagar pagado presupuesto alquiler cuánto
    """,
    "name": """
        name* user userid handle insta gamertag nick called host u follow add alias channel file
        folder project benutzer* usuario usuário utilisateur identifiant llama heißt s'appelle
        chiama chama heet ssid heisst nombre nom pseudo appelle
    """,
    "password": """
        passw* passcode* passnumber passv* pass pws psw p kennwort* contraseñ* contra clave şifre*
        hasł* парол* wachtwoord* lösenord* salasan* jelsz* hesl* parola κωδικ* รหัส* סיסמ* khẩu
        sandi 密码* 密碼* パスワード* 비밀번호* 비번* tan word wort mot palabra memorable
    """,
    "code": """
        code pins combo code* kod kode* kodu koodi* kód* código codigo codice cod wps zahl passcodes
        kombination* combinaison combinación combinazione combinação код* 码* 碼* 暗証* コード* رمز*
        الرقم کد קוד* कोड mã numbers ziffern zahlen geheimnummer zahlenkombi* kombi csc prüfnummer
        prüfziffer chiffres dígitos prüfcode
    """,
    "key": """
        key keys token salt hmac signing api clé clés cle schlüssel* chave chiave llave sleutel*
        nyckel* nøkkel* nøgle* klucz* anahtar* ключ* 钥* 鍵* キー* 열쇠* مفتاح* secret pepper
        keypair
    """,
    "lock": """
        alarm* larm* door gate safe lock d-lock u-lock locked padlocked chain chained undoes padlock
        lockbox keybox keysafe combination keypad locker pad intercom buzzer entrance disarm arm
        unlock* voicemail beep beeping barrier dial wheels latch opener shutter parental tür*
        tresor* schloss* entsperr* tor garage* hoftor maleta valise koffer porte portail cadenas
        coffre* interphone immeuble entrer déverrouill* puerta portón candado fuerte desbloque*
        porta portão cofre cadeado cancello cassaforte portone lucchetto sblocc* deur* kluis* slot
        dörr* dør* lås* ovi drzwi brama bramy bramę furtk* domofon* dveř* ajtó* kapu* kapı* kilit*
        kasa ușa πόρτ* συναγερμ* домофон* двер* сейф* калитк* сигнализаци* подъезд* під'їзд* замок
        замка ворот* 门锁* 门禁* 大门* 房门* 开门* 門鎖* 锁* 鎖* 保险* 玄関* 金庫* ロック* 解除*
        현관* 도어락* 금고* 잠금* باب* قفل* דלת* שער* कुंजी ताला दरवाज़ा cửa khóa pintu kunci ประตู*
        entry fob doorbell keyless combi deadbolt turnstile armed duress override antivol* grille
        portillon serrure verrou* digicode* boîtier entrée cerradura cerrojo cancela verja garaje
        cajetín portero taquilla casier spind* schließfach* schranke eingang* schlüsselk*
        schlüsselbox schlüsselsafe jugendschutz kindersicherung entrada portal rearm unset scharf
        unscharf armer désarme* armar desarma* immobili* buzz molettes ruedas siren sirene sirène
        sirena entschärf*
    """,
    "place": """
        building lift elevator lobby cabinet shed cage cellar room office gym pool store storage
        stockroom storeroom cupboard closet basement loft attic barn hut cabin cottage workshop
        studio lab clubhouse courts boathouse patio cour laundry bin bins toilet loo restroom
        allotment marina yard garden parking carpark nursery downstairs outside front back side
        drawer tin trunk chest keller* schuppen büro lager* gartenhaus schrank* werkstatt waschküche
        kita haus hof unten cave local bureau cabane armoire atelier résidence piscine hall bas
        trastero oficina almacén caseta armario edificio urbanización piscina gimnasio sótano
        ascensor ascenseur aufzug buzón abajo
    """,
    "wifi": """
        wifi* wi-fi wlan* wireless internet hotspot router broadband online wpa* wep guest вайфа*
        无线* 와이파이* ไวไฟ* réseau red rede network fritzbox livebox freebox netzwerk
    """,
    "login": """
        login logon log logs logged sign signin account acct credentials creds access auth admin
        root sudo zugang* anmeld* konto compte connexion accès cuenta acceso conta acesso accesso
        inlog* giriş* вход* логин* аккаунт* доступ* 账号* 登录* ログイン* 로그인* 계정* الدخول
    """,
    "enter": """
        asking boots silence eintippen type enter punch tap press put use using try input paste need
        open unzip decrypt extract protected encrypted connect join asks wants prompted reset
        changed new old temporary initial get let lets eingeben tippen öffnen tape tapez compose
        fais ouvrir marca teclea escribe abrir digita digite inserisci typ wpisz введи* набери*
        输入* 入力* 입력* typed typing entering entered punching keyed set sets takes accepts opened
        opening works changes updated gib eingibst drück* öffnet aufmachen kommst rein probier*
        geändert gesetzt geschützt lautet taper faire saisir saisissez composer entrez ouvre essaie
        changé protégé marcar marque pon poner pulsa introduce introduzca entra entrar abre prueba
        cambié cambiado protegido
    """,
    "recovery": """
        recovery recover bypass backup 2fa mfa totp otp two-factor two-step 2-step authenticator qr
        bitlocker filevault encryption luks veracrypt wallet metamask ledger trezor licence license
        activation verify verification emergency one-time single-use wiederherstell* récupération
        secours recuperación recuperação respaldo восстановлени* резервн* 恢复* 备用* portefeuille
        cartera monedero billetera redeem einlösen canjea* paysafecard chiffrement cifrado sms
    """,
    "private": """
        share forward lose forget private confidential anyone memorise memorize master vault geheim*
        secreto secreta privater privée privada
    """,
    "service": """
        netflix spotify amazon prime gmail google outlook hotmail yahoo icloud apple facebook reddit
        instagram twitter tiktok snapchat linkedin paypal ebay etsy steam xbox playstation nintendo
        roblox minecraft disney hulu dropbox github microsoft adobe zoom slack discord uber airbnb
        bank banking email webmail e-mail inbox mail vpn nas server db database printer site website
        app barclays lloyds natwest halifax hsbc santander monzo revolut starling nationwide chase
        sparkasse volksbank bbva twitch hbo whatsapp banque banco correo postfach onlinebanking
    """,
    "device": """
        carte tarjeta cartão carta karte карт* box* kästchen panel 番号* 번호* watch kindle laptop
        pc computer imac macbook ipad iphone tablet phone handy tv sim card debit credit visa amex
        mastercard atm suitcase luggage bike till register copier photocopier telly television
        thermostat radio console switch android pixel samsung chromebook desktop screen drive usb
        disk van trailer fahrrad* rechner fernseher ec-karte bankkarte kreditkarte girocard tablette
        ordi ordinateur portable télé vélo boîte móvil ordenador portátil tele bici bicicleta caja
        cajita cajero bancomat
    """,
    "unit": " ".join(UNITS)
    + " kg km miles mb gb people staff steps rows points euros dollars pounds",
}
OF_LABELS = {
    Kind.PASSWORD: "password", Kind.PASSWORDS: "password", Kind.KEY: "key", Kind.PIN: "pin",
    Kind.CODES: "recovery", Kind.SEED: "recovery",
}  # fmt: skip
# A password policy is no password.
_TOPICS = TOPICS - {"number", "name", "list", "last", "symbol"}
_WHOLE = {word: cue for cue, words in _CUES.items() for word in words.split()}
_PARTS = {word.strip("*"): cue for word, cue in _WHOLE.items() if "*" in word}
_PART = rule("|".join(sorted(_PARTS, key=len, reverse=True)))


@functools.lru_cache(maxsize=65536)
def cues_in(token: str) -> frozenset[str]:
    """The cues of all that stands between two spaces, with "digit" for the name of one."""
    words = TOKEN.findall(token)
    return frozenset("digit" if word in NUMBER_WORDS else cue_of(word) for word in words) - {""}


@functools.lru_cache(maxsize=16384)
def cue_of(word: str) -> str:
    """What a word in lower case hints at, if anything."""
    if cue := _WHOLE.get(word) or (len(word) > 4 and _WHOLE.get(word.removesuffix("s"))):
        return cue
    if (kind := kind_of(word)) in OF_LABELS:
        return OF_LABELS[kind]
    if word in _TOPICS or word.partition("-")[2] in _TOPICS:
        return "topic"
    if word.endswith(("'s", "’s")):
        return cue_of(word[:-2])
    part = _PART.search(word)
    return _PARTS[part[0]] if part and not word.startswith(("encod", "decod", "unicod")) else ""
