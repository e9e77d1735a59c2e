"""The server's side of the sidebar panel and the card. Their source is in `frontend`.

registration    Serves the bundles in `www`, and adds the panel and the card
websocket       The commands that they send
days            Those of the Days view
card            Those of the card and its editor
overview        The summary that is pushed to the panel after each change
"""
